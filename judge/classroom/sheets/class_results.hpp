// What tables, reports and exports of a class are made from.
#pragma once

#include "judge/classroom/sheets/sheet.hpp"

namespace judge {

/// Names a batch, or assignments, or the whole term.
struct ResultsRequest {
  std::optional<std::string> batch;
  bool of_batch = false;  ///< Without the grades of the batch's assignment.
  Strings assignments;
  bool whole_term = false;  ///< All assignments that have opened.
  bool tests = true;        ///< With each submission's tests, comments and regrade requests.
  GradeOptions options;
};

/// One state of the course. The submissions of the batch and of the grades are not in those, but in `submissions`.
struct ClassResults {
  std::optional<GradedBatch> batch;
  std::vector<SubmissionId> in_batch;  ///< The one that counts for each student and problem.
  Term term;                           ///< Empty for a batch that is for no assignment.
  Settings settings;
  SubmissionSpool submissions;

  [[nodiscard]] bool has_grades() const { return !term.assignments.empty(); }
  /// The grades if there are any, and else the batch's own scores. It points into this object.
  [[nodiscard]] Sheet sheet() const;
  /// Whether any of these has a verdict that is older than an edit to its problem.
  [[nodiscard]] bool any_is_stale(const std::vector<SubmissionId>& ids) const;
};

/// The submissions that count, student by student.
std::vector<SubmissionId> counting_in(const Grades& grades);

}  // namespace judge
