#pragma once

#include "judge/model/account.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Queues feedback, behind all judging, for those of the submissions that failed and have none yet, unless their
/// problem has it switched off. With `audit`, which is for staff, accepted ones are stressed instead.
void queue_feedback(Course& course, const Viewer& viewer, const std::vector<SubmissionId>& ids, bool audit);

}  // namespace judge
