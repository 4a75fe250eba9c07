#include "judge/service/classes/results.hpp"

#include "judge/classroom/grades/term.hpp"
#include "judge/classroom/sheets/statistics.hpp"
#include "judge/service/submissions/feedback.hpp"

namespace judge {

BatchResults read_results(Backend& backend, const std::string& batch, Extras extras) {
  BatchResults results{.batch = backend.batch(batch, extras)};
  if (const auto& assignment = results.batch.assignment)
    results.term = term_of({backend.grades(*assignment, {.files = extras.files})});
  return results;
}

std::vector<SubmissionId> unexplained_in(Course& course, const Sheet& sheet) {
  std::vector<SubmissionId> ids;
  for (const Submission* submission : submissions_in(sheet))
    if (lacks_feedback(course, *submission, FeedbackKind::Explanation)) ids.push_back(submission->id);
  return ids;
}

void explain_batch(Backend& backend, const std::string& batch, FeedbackKind kind, const OnProgress& on_progress) {
  const bool is_for_accepted = kind == FeedbackKind::Audit;
  std::vector<SubmissionId> ids;
  for (const Submission& submission : backend.batch(batch, {.tests = false}).submissions) {
    const bool is_accepted = submission.judgement.verdict == Verdict::AC;
    if (is_accepted == is_for_accepted) ids.push_back(submission.id);
  }
  backend.explain(ids, kind, on_progress);
}

}  // namespace judge
