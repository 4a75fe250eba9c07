#include "judge/service/submissions/audit.hpp"

#include "judge/files/hash.hpp"
#include "judge/service/rights.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/store/queries.hpp"

namespace judge {
namespace {

std::vector<SubmissionId> accepted_for(Course& course, const std::string& problem) {
  const Filter filter{.problem = problem, .verdict = Verdict::AC};
  std::vector<SubmissionId> ids =
      course.database.read([&](store::Connection& db) { return store::matching_ids(db, filter); });
  std::ranges::sort(ids);
  return ids;
}

}  // namespace

AuditReport audit(Backend& backend, Filter filter, const OnProgress& on_progress) {
  filter.verdict = Verdict::AC;
  std::vector<SubmissionId> ids;
  do {
    const Page page = backend.list(filter);
    for (const Submission& submission : page.submissions) ids.push_back(submission.id);
    filter.cursor = page.next;
  } while (filter.cursor && !filter.limit);
  std::ranges::sort(ids);
  backend.explain(ids, FeedbackKind::Audit, on_progress);

  AuditReport report;
  for (const SubmissionId id : ids) add_to_audit(backend.show(id, {.tests = false}), report);
  return report;
}

void add_to_audit(const Submission& submission, AuditReport& report) {
  if (submission.judgement.verdict != Verdict::AC || !submission.feedback) return;
  const Feedback& feedback = *submission.feedback;
  ++report.audited;
  if (feedback.counterexample)
    report.caught.push_back({.id = submission.id,
                             .user = submission.user,
                             .name = submission.name,
                             .problem = submission.problem,
                             .counterexample = *feedback.counterexample,
                             .crash = feedback.crash});
  else if (!feedback.obstacle.empty())
    report.notes[submission.problem] = no_counterexamples_because(feedback.obstacle);
  else
    report.notes[submission.problem] =
        feedback.note.empty() ? "No inputs can be made for a problem of this kind." : feedback.note;
}

void start_audit(Course& course, const Viewer& viewer, const std::string& problem) {
  require(viewer, Action::ManageQueue);
  queue_feedback(course, viewer, accepted_for(course, problem), FeedbackKind::Audit);
}

AuditProgress audit_progress(Course& course, const Viewer& viewer, const std::string& problem) {
  require(viewer, Action::ReadSecrets);
  AuditProgress progress;
  for (const SubmissionId id : accepted_for(course, problem)) {
    const Submission submission = show_submission(course, viewer, id, {.tests = false});
    ++progress.accepted;
    if (submission.explaining) ++progress.waiting;
    add_to_audit(submission, progress.report);
  }
  const RevisionPtr revision = course.catalog.published(problem);
  for (const AuditReport::Caught& caught : progress.report.caught)
    if (revision && std::ranges::count(revision->tests, hash_of(caught.counterexample.input), &Test::input) > 0)
      progress.covered.insert(caught.id);
  return progress;
}

}  // namespace judge
