// What came of a batch, an assignment or a term.
#pragma once

#include "judge/classroom/sheets/class_results.hpp"
#include "judge/service/backend.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// From one state of the course, which is held only while it is read.
ClassResults read_results(Course& course, const Viewer& viewer, const ResultsRequest& request);

/// The submissions that failed and whose problem allows feedback, if they have none and none is on its way.
std::vector<SubmissionId> unexplained_in(Course& course, const Sheet& sheet);

/// Returns when the batch's submissions have that feedback.
void explain_batch(Backend& backend, const std::string& batch, FeedbackKind kind, const OnProgress& on_progress);

}  // namespace judge
