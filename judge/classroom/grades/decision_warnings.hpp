// Where a decision does less, or more, than the teacher may think.
#pragma once

#include "judge/classroom/grades/coursework.hpp"

namespace judge {

/// Empty if the decision has an effect, or has been undone. It must be one of `all`, which are one student's.
std::string why_no_effect(const Decision& decision, const Assignment& assignment, const std::vector<Decision>& all);

/// Fills in `no_effect`. The decisions may be about any number of students.
std::vector<Decision> with_effects(std::vector<Decision> decisions, const Assignment& assignment);

/// On making or undoing a decision, which takes the coursework from `before` to `after`.
Messages warnings_on(const Decision& decision, const Assignment& assignment, const Coursework& before,
                     const Coursework& after, Time moment);

/// About a decision that no longer fits the assignment's problems or points; empty if it does.
std::string misfit_warning(const Decision& decision, const Assignment& assignment);

}  // namespace judge
