#include "judge/service/explain.hpp"

#include "judge/service/access.hpp"
#include "judge/service/query.hpp"

namespace judge {

void queue_feedback(Course& course, const Viewer& viewer, const std::vector<SubmissionId>& ids, bool audit) {
  if (audit) require_staff(viewer);
  if (viewer.exam_since) return;
  std::vector<store::NewJob> jobs;
  for (const SubmissionId id : ids) {
    const Submission submission = show_submission(course, viewer, id);
    const Judgement& judgement = submission.judgement;
    if (submission.status != Status::Done || submission.feedback || submission.explaining ||
        judgement.verdict == Verdict::JE)
      continue;
    if (audit ? judgement.verdict == Verdict::AC
              : judgement.verdict != Verdict::AC && gives_feedback(course, submission))
      jobs.push_back(store::feedback_job(submission, course.dispatcher.runner()));
  }
  course.database.write([&](store::Connection& db) {
    for (const store::NewJob& job : jobs) store::enqueue(db, job);
    if (const auto runner = course.dispatcher.runner()) store::adopt_jobs(db, ids, *runner);
  });
  course.dispatcher.wake();
}

}  // namespace judge
