#pragma once

#include "judge/model/account.hpp"
#include "judge/model/rejudge.hpp"
#include "judge/service/course.hpp"

namespace judge {

struct QueuedRejudge {
  int64_t id = 0;
  std::vector<SubmissionId> submissions;
  Messages warnings;
};

/// Queues the matching submissions against what their problems' folders hold now. So that no good verdict turns
/// into JE, a broken problem's are left out, with a warning through the catalog. If that leaves none, or a toolchain is
/// missing, the whole rejudge is refused.
QueuedRejudge queue_rejudge(Course& course, const Viewer& viewer, const RejudgeRequest& request);

Rejudge read_rejudge(Course& course, const Viewer& viewer, int64_t id);
/// For whoever has just asked for it: with the warnings.
Rejudge read_rejudge(Course& course, const Viewer& viewer, const QueuedRejudge& queued);

/// That some of it was cancelled; empty if none was.
std::string cancelled_text(const Rejudge& rejudge);

}  // namespace judge
