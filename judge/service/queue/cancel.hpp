// Taking work out of the queue, and finishing what a command left in it.
#pragma once

#include "judge/model/account.hpp"
#include "judge/model/rejudge.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Removes the jobs of the matching submissions, also those that run. One that has a verdict keeps it, and one that has
/// none is withdrawn.
Cancellation cancel_jobs(Course& course, const Viewer& viewer, Filter filter, bool dry_run);

/// Takes over the single submissions of commands that were killed, and returns them, for `judge_here`.
std::vector<SubmissionId> inherit_submissions(Course& course);

}  // namespace judge
