#include "judge/service/submissions/audit.hpp"

namespace judge {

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

  std::vector<Submission> submissions;
  submissions.reserve(ids.size());
  for (const SubmissionId id : ids) submissions.push_back(backend.show(id, {.tests = false}));
  return audit_report(submissions);
}

AuditReport audit_report(const std::vector<Submission>& submissions) {
  AuditReport report;
  for (const Submission& submission : submissions) {
    if (submission.judgement.verdict != Verdict::AC || !submission.feedback) continue;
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
  return report;
}

}  // namespace judge
