// A student asks staff to look at a submission again, and they answer.
#pragma once

#include "judge/model/account.hpp"
#include "judge/model/review.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// A submission has one open request at a time. Asking again in the same words gives that one.
Regrade ask_for_regrade(Course& course, const Viewer& viewer, SubmissionId id, const std::string& reason);
/// Closes it. Staff change the grade itself with a mark, an adjustment or a rejudge.
Regrade answer_regrade(Course& course, const Viewer& viewer, int64_t id, const std::string& answer);

/// A student gets their own.
RegradeList list_regrades(Course& course, const Viewer& viewer, bool only_open);

}  // namespace judge
