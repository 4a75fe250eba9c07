// What a viewer sees of what they may read. Every use case that can serve a student passes its answer through here.
#pragma once

#include "judge/classroom/grades/coursework.hpp"
#include "judge/model/assignment.hpp"
#include "judge/model/query.hpp"
#include "judge/service/rights.hpp"

namespace judge {

/// What a student may know by now of what is held back at first.
struct Disclosure {
  bool after_due_date = false, after_published = false;  ///< The tests that an autograder marks so.
  bool comments = false;                                 ///< Those by staff on lines of code.
};

/// The one rule for submissions. Staff see everything. A student sees only their own, and of a hidden test only its
/// name, verdict, time and memory. From the start of an exam to its release, they see no feedback, no marks by staff
/// and nothing from before it. While a contest of theirs runs, they get no feedback on its submissions, and under ICPC
/// rules nothing of hidden tests. Empty means that the viewer must not learn that it exists.
std::optional<Submission> shown_to(const Viewer& viewer, Submission submission, Disclosure disclosure = {});

/// The viewer's running contest that a submission is for; null if there is none.
const Participation* running_contest_of(const Viewer& viewer, const Submission& submission);

/// What a viewer's own grade is worked out from. An exam's is without the marks by staff until its release.
Coursework shown_to(const Viewer& viewer, const Assignment& assignment, Coursework work);

/// Keeps a student's query to their own submissions.
Filter confined_to(const Viewer& viewer, Filter filter);

bool may_see_scoreboard(const Viewer& viewer, const Assignment& assignment);

}  // namespace judge
