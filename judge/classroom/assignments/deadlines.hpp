#pragma once

#include "judge/model/assignment.hpp"

namespace judge {

/// One student's. Their latest extension moves `due`, and `closes` stays as long after it as it was.
Deadlines deadlines_of(const Assignment& assignment, const std::vector<Decision>& decisions);
/// It is open through the grace period.
Phase phase_of(const Assignment& assignment, const Deadlines& deadlines, Time moment);

/// When a student's sitting of an exam began. An extension that names a start, or that comes after their time was up,
/// is a make-up sitting.
Time sitting_start(const Assignment& exam, const std::vector<Decision>& decisions);

/// At each problem; empty without a limit.
std::optional<int64_t> attempts_allowed(const Assignment& assignment, const std::vector<Decision>& decisions);

}  // namespace judge
