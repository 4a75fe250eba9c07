#pragma once

#include "judge/model/account.hpp"
#include "judge/model/rejudge.hpp"
#include "judge/service/course.hpp"

namespace judge {

struct QueuedRejudge {
  int64_t id = 0;
  std::vector<SubmissionId> submissions;
};

/// Queues the matching submissions against what their problems' folders hold now. A broken problem or a missing
/// toolchain refuses the whole rejudge, so that no good verdict turns into JE.
QueuedRejudge queue_rejudge(Course& course, const Viewer& viewer, const RejudgeRequest& request);

Rejudge read_rejudge(Course& course, const Viewer& viewer, int64_t id);

}  // namespace judge
