// What a teacher should be told, because it does less, or more, than they may think.
#pragma once

#include "judge/classroom/coursework.hpp"

namespace judge {

/// Empty if it has one, or has been undone. It must be one of `all`, which are one student's.
std::string why_no_effect(const Decision& decision, const Assignment& assignment, const std::vector<Decision>& all);

/// Fills in `no_effect`. They may be any students'.
std::vector<Decision> with_effects(std::vector<Decision> decisions, const Assignment& assignment);

/// On making or undoing a decision, which takes the coursework from `before` to `after`.
Messages warnings_on(const Decision& decision, const Assignment& assignment, const Coursework& before,
                     const Coursework& after, Time moment);

/// "a fall in hw: Ann Ash (1002) from 60 to 30". Empty if no grade is below the one that was last published.
std::string falls_text(const Grades& grades);
std::string falls_text(const TermExport& term);
/// "1 grade moved: Ann Ash (1002) from 60 to 30 in hw".
std::string moves_text(const std::vector<GradeMove>& moves);
/// Of the work that counts as in time only because its time is not known. Empty if there is none.
std::string undated_text(const Grades& grades);

/// About its keys. `all` are the course's assignments.
Messages warnings_about(const Assignment& assignment, const Settings& settings, const std::vector<Assignment>& all);
/// About a decision that no longer fits the assignment's problems or points; empty if it does.
std::string misfit_warning(const Decision& decision, const Assignment& assignment);
Messages warnings_about(const Settings& settings, const std::vector<Assignment>& all);

}  // namespace judge
