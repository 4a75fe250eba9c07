#pragma once

// How judgements become a grade. All of it is pure, and every table, page and export goes through `grade_of`.

#include "judge/classroom/grades/coursework.hpp"

namespace judge {

inline constexpr const char* kNothingGraded = "nothing could be graded; see the skipped files";
std::string why_no_score(const Submission& submission);

/// Problem by problem: the attempt that counts, or a kept mark if that is higher; less its penalty; then the decisions
/// on that problem. The decisions on the whole apply to the sum. It spends the fewest slip days that give the best
/// grade.
Grade grade_of(const Assignment& assignment, const Coursework& work);

}  // namespace judge
