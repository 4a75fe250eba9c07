#include "judge/service/submissions/feedback.hpp"

#include "judge/service/rights.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/service/visibility.hpp"
#include "judge/store/submissions.hpp"

namespace judge {

bool lacks_feedback(Course& course, const Submission& submission, FeedbackKind kind) {
  const std::optional<Verdict> verdict = submission.judgement.verdict;
  if (!verdict || verdict == Verdict::JE || submission.explaining) return false;
  const std::optional<Feedback>& feedback = submission.feedback;
  // An audit that had no inputs to try is no audit.
  if (kind == FeedbackKind::Audit)
    return verdict == Verdict::AC && (!feedback || (!feedback->counterexample && feedback->tried == 0));
  return !feedback && verdict != Verdict::AC && gives_feedback(course, submission);
}

void queue_feedback(Course& course, const Viewer& viewer, const std::vector<SubmissionId>& ids, FeedbackKind kind) {
  if (kind == FeedbackKind::Audit) require(viewer, Action::ManageQueue);
  if (viewer.exam_since) return;
  std::vector<std::pair<SubmissionId, Verdict>> wanted;
  for (const SubmissionId id : ids) {
    const Submission submission = show_submission(course, viewer, id);
    if (running_contest_of(viewer, submission)) continue;
    if (lacks_feedback(course, submission, kind)) wanted.emplace_back(id, *submission.judgement.verdict);
  }
  course.database.write([&](store::Connection& db) {
    for (const auto& [id, verdict] : wanted) {
      const Submission current = store::listed_submission(db, id);  // A rejudge may have come between.
      if (current.judgement.verdict == verdict)
        store::enqueue(db, store::feedback_job(current, course.dispatcher.runner()));
    }
    if (const auto runner = course.dispatcher.runner()) store::adopt_jobs(db, ids, *runner);
  });
  course.dispatcher.wake();
}

}  // namespace judge
