// Judging without a daemon: a command runs its own workers, on its own jobs.
#pragma once

#include "judge/service/course.hpp"

namespace judge {

/// Runs workers until these submissions have no job of that kind left. Throws if they cannot get their verdicts now,
/// which leaves them queued.
void judge_locally(Course& course, const std::vector<SubmissionId>& ids, const OnProgress& on_progress = {},
                   store::JobKind kind = store::JobKind::Judge);

/// Takes over the single submissions of commands that were killed, and returns them, for `judge_locally`.
std::vector<SubmissionId> inherit_submissions(Course& course);

}  // namespace judge
