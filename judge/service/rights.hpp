// Who may do what. Every use case takes a Viewer, and asks here.
#pragma once

#include "judge/model/account.hpp"

namespace judge {

enum class Action : uint8_t {
  Visit,            ///< Sign in, and read counts that say nothing of any person or problem.
  ReadCourse,       ///< Its settings, its languages, and the assignments and problems that have opened.
  Submit,           ///< Also try a solution out.
  ReadSubmissions,  ///< With their feedback.
  StateTime,        ///< Say when work was really handed in.
  ReadSecrets,      ///< Hidden tests, what has not opened, closed scoreboards, and what is wrong with a problem.
  SetWork,          ///< Assignments, problems and the course's settings.
  GradeBatches,
  ReadQueue,
  ManageQueue,  ///< Rejudge, audit and cancel.
  ReadGrades,   ///< Of the class, and of its batches. A student's own come with the assignment.
  Mark,         ///< Give marks, comment on code, and answer requests for a regrade.
  Decide,       ///< Extend, adjust, and publish grades.
  ReadRecord,
  ReadUsers,
  ManageUsers,   ///< Also say which course sites may sign people in.
  ExceedQuotas,  ///< Of requests, submissions and queued jobs.
};

/// For anybody's things.
bool may(const Viewer& viewer, Action action);
/// For those of `owner`.
bool may(const Viewer& viewer, Action action, const std::string& owner);

/// Throws an InputError unless the viewer may.
void require(const Viewer& viewer, Action action, const std::optional<std::string>& owner = {});

/// Whether a role has the right for its own things at least. A route asks this before it reads a request's body.
bool is_open_to(Role role, Action action);

}  // namespace judge
