// Taking work out of the queue.
#pragma once

#include "judge/model/account.hpp"
#include "judge/model/rejudge.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Removes the jobs of the matching submissions, also those that run. One that has a verdict keeps it, and one that has
/// none is withdrawn.
Cancellation cancel_jobs(Course& course, const Viewer& viewer, Filter filter, bool dry_run);

}  // namespace judge
