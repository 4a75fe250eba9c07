#pragma once

// An assignment's grades and the term's. Only the scoreboard is for students.

#include "judge/classroom/grades/term.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// A student is shown the others' rows as if there were no voids.
Scoreboard read_scoreboard(Course& course, const Viewer& viewer, const std::string& assignment);

/// Over all assignments that have opened, without their submissions.
Term read_term(Course& course, const Viewer& viewer, bool no_lower = false);
StudentRecord read_student(Course& course, const Viewer& viewer, const std::string& user);

}  // namespace judge
