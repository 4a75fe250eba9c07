// What assignments let a student read and hand in at a given moment.
#pragma once

#include "judge/model/assignment.hpp"
#include "judge/service/visibility.hpp"
#include "judge/store/sqlite.hpp"

namespace judge {

/// When the user's sitting began, of the last exam that has not been released or that is open for them again.
std::optional<Time> exam_since(store::Connection& db, const std::string& user, Time moment);

/// By the submission's assignment, as it is for its author. Of one that has none, only the comments are disclosed.
Disclosure disclosure_of(store::Connection& db, const Submission& submission, Time moment);

enum class Purpose : uint8_t {
  Attempt,  ///< While its assignment is open.
  Read,     ///< Also after that has closed, or for an exam, been released.
};
/// Empty if the course has no assignments at all.
std::optional<Strings> assigned_problems(store::Connection& db, const std::string& user, Purpose purpose, Time moment);

/// The assignment or contest that an entry, handed in at `moment`, counts for; empty for none. Throws an InputError if
/// it comes too late, or if it could be for several.
std::string require_open_assignment(store::Connection& db, const Viewer& viewer, const Entry& entry, Time moment);

/// Throws an InputError if the entry's user has used all their attempts at its problem.
void require_an_attempt(store::Connection& db, const Entry& entry);

/// When the assignment with that problem opens or closed for the viewer. Empty if they know of none.
std::string why_problem_is_hidden(store::Connection& db, const Viewer& viewer, const std::string& problem, Time moment);

}  // namespace judge
