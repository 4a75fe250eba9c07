#include "judge/service/submissions/feedback.hpp"

#include "judge/service/rights.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/store/submissions.hpp"

namespace judge {

void queue_feedback(Course& course, const Viewer& viewer, const std::vector<SubmissionId>& ids, bool audit) {
  if (audit) require(viewer, Action::ManageQueue);
  if (viewer.exam_since) return;
  std::vector<std::pair<SubmissionId, std::optional<Verdict>>> wanted;
  for (const SubmissionId id : ids) {
    const Submission submission = show_submission(course, viewer, id);
    const Judgement& judgement = submission.judgement;
    if (!judgement.verdict || submission.feedback || submission.explaining || judgement.verdict == Verdict::JE)
      continue;
    if (audit ? judgement.verdict == Verdict::AC
              : judgement.verdict != Verdict::AC && gives_feedback(course, submission))
      wanted.emplace_back(id, judgement.verdict);
  }
  course.database.write([&](store::Connection& db) {
    // A rejudge may have come between.
    for (const auto& [id, verdict] : wanted)
      if (const Submission current = store::listed_submission(db, id); current.judgement.verdict == verdict)
        store::enqueue(db, store::feedback_job(current, course.dispatcher.runner()));
    if (const auto runner = course.dispatcher.runner()) store::adopt_jobs(db, ids, *runner);
  });
  course.dispatcher.wake();
}

}  // namespace judge
