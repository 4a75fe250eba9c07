#pragma once

// Setting assignments, and looking at them.

#include "judge/model/grade.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Its problems are ids. One that differs from the assignment of its name is refused, unless `replace`.
ShownAssignment add_assignment(Course& course, const Viewer& viewer, Assignment assignment, bool replace);
/// A student sees those that have opened, with their own grade.
AssignmentList list_assignments(Course& course, const Viewer& viewer);
ShownAssignment show_assignment(Course& course, const Viewer& viewer, const std::string& name);

/// Ends an exam's secrecy. It is refused while anyone may still hand in.
ShownAssignment release_exam(Course& course, const Viewer& viewer, const std::string& name);
ShownAssignment open_scoreboard(Course& course, const Viewer& viewer, const std::string& name, bool open);

/// Throws an InputError that suggests the nearest name that the viewer may know.
Assignment known_assignment(store::Connection& db, const Viewer& viewer, const std::string& name, Time moment);
/// A student knows those that have opened.
std::vector<Assignment> assignments_known_to(store::Connection& db, const Viewer& viewer, Time moment);

}  // namespace judge
