// What came of a batch.
#pragma once

#include "judge/classroom/sheets/sheet.hpp"
#include "judge/service/backend.hpp"
#include "judge/service/course.hpp"

namespace judge {

struct BatchResults {
  GradedBatch batch;
  Term term;  ///< The grades of the batch's assignment; empty if it is for none.

  [[nodiscard]] bool has_grades() const { return !term.assignments.empty(); }
  /// The grades if there are any, and else the tests' own scores. It points into this object.
  [[nodiscard]] Sheet sheet() const { return has_grades() ? sheet_of(term) : sheet_of(batch); }
};

BatchResults read_results(Backend& backend, const std::string& batch, Extras extras);

/// The submissions that failed and whose problem allows feedback, if they have none and none is on its way.
std::vector<SubmissionId> unexplained_in(Course& course, const Sheet& sheet);

/// Returns when the batch's submissions have that feedback.
void explain_batch(Backend& backend, const std::string& batch, FeedbackKind kind, const OnProgress& on_progress);

}  // namespace judge
