#pragma once

// Setting assignments, and looking at them.

#include "judge/model/errors.hpp"
#include "judge/model/grade.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// From a file as people save it. `source` is what errors call it, and `zone` is that of the dates that name none.
Assignment parse_assignment(const std::string& bytes, const std::string& source, const std::string& encoding,
                            const std::string& zone);

/// Its problems are ids. One that differs from the assignment of its name is refused, unless `replace`. With an
/// `edited_version`, it is refused unless it replaces that very version, so that no colleague's edit is lost.
ShownAssignment add_assignment(Course& course, const Viewer& viewer, Assignment assignment, bool replace,
                               const std::optional<Hash>& edited_version = {});
Hash version_of(const Assignment& assignment);

/// A student sees those that have opened, with their own grade.
AssignmentList list_assignments(Course& course, const Viewer& viewer);
ShownAssignment show_assignment(Course& course, const Viewer& viewer, const std::string& name);

/// Its submissions stay, and count for nothing. Setting one of that name again brings back its work and decisions.
Removal remove_assignment(Course& course, const Viewer& viewer, const std::string& name, bool dry_run);

/// Shows students the comments on their code, and ends an exam's secrecy. An exam is refused while anyone may still
/// hand in.
ShownAssignment release_grades(Course& course, const Viewer& viewer, const std::string& name);
bool is_released(store::Connection& db, const Assignment& assignment);
/// Call it before work leaves the assignment, so that this does not release the comments on it.
void keep_comments_as_they_are_shown(store::Connection& db, const std::string& name);
ShownAssignment open_scoreboard(Course& course, const Viewer& viewer, const std::string& name, bool open);

/// Throws an InputError that suggests the nearest name that the viewer may know.
Assignment known_assignment(store::Connection& db, const Viewer& viewer, const std::string& name, Time moment);
/// A student knows those that have opened.
std::vector<Assignment> assignments_known_to(store::Connection& db, const Viewer& viewer, Time moment);

/// Throws an InputError that suggests the nearest of its problems.
void require_problem_in(const Assignment& assignment, const std::string& problem, Refusal refusal = Refusal::Invalid);

}  // namespace judge
