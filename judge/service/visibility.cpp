#include "judge/service/visibility.hpp"

namespace judge {
namespace {

bool is_disclosed(Visibility visibility, Disclosure disclosure) {
  switch (visibility) {
    case Visibility::Always: return true;
    case Visibility::AfterDueDate: return disclosure.after_due_date;
    case Visibility::AfterPublished: return disclosure.after_published;
    case Visibility::Never: break;
  }
  return false;
}

void withhold_secrets(Judgement& judgement, Disclosure disclosure) {
  std::erase_if(judgement.tests, [&](const TestResult& test) { return !is_disclosed(test.visibility, disclosure); });
  // What may be seen is copied, so that a new member is hidden until someone decides otherwise.
  for (TestResult& test : judgement.tests)
    if (!test.sample)
      test = {.name = test.name,
              .verdict = test.verdict,
              .time = test.time,
              .memory_kb = test.memory_kb,
              .file_missing = test.file_missing,
              .message = test.file_missing ? test.message : "",
              .title = test.title,
              .kind = test.kind};
  judgement.worker.clear();
  for (TestResult& test : judgement.tests) test.close_times.clear();
  judgement.close = false;
  if (judgement.verdict == Verdict::JE)
    judgement.message = "The judge failed, which is not your fault. Tell the staff.";
}

/// Even how far a solution came, or how long it ran, would tell of the hidden tests.
void withhold_all_but_verdict(Judgement& judgement) {
  std::erase_if(judgement.tests, [](const TestResult& test) { return !test.sample; });
  judgement.groups.clear();
  judgement.time = {};
  judgement.memory_kb = 0;
  if (judgement.score && judgement.verdict != Verdict::AC) judgement.score = 0;
  if (judgement.verdict != Verdict::CE && judgement.verdict != Verdict::JE) judgement.message.clear();
}

void withhold_during_contest(const Participation& contest, Submission& submission) {
  submission.feedback.reset();
  submission.explaining = false;
  if (!contest.verdict_only) return;
  withhold_all_but_verdict(submission.judgement);
  if (submission.history) std::ranges::for_each(*submission.history, withhold_all_but_verdict);
}

void withhold_marks(Submission& submission) {
  const auto is_from_marking = [](const Judgement& judgement) { return judgement.cause == kMarkCause; };
  submission.judgement = without_marks(std::move(submission.judgement));
  if (is_from_marking(submission.judgement)) {
    submission.judgement.cause.clear();
    submission.judgement.judged_at.reset();
  }
  if (!submission.history) return;
  std::erase_if(*submission.history, is_from_marking);
  for (Judgement& judgement : *submission.history) judgement = without_marks(std::move(judgement));
}

}  // namespace

const Participation* running_contest_of(const Viewer& viewer, const Submission& submission) {
  return submission.assignment ? viewer.competition_at(submission.problem, *submission.assignment) : nullptr;
}

std::optional<Submission> shown_to(const Viewer& viewer, Submission submission, Disclosure disclosure) {
  if (!may(viewer, Action::ReadSubmissions, submission.user)) return {};
  if (may(viewer, Action::ReadSecrets)) return submission;
  if (viewer.exam_since) {
    const bool may_be_from_before = !submission.submitted_at || *submission.submitted_at < *viewer.exam_since;
    if (may_be_from_before) return {};
    submission.feedback.reset();
    submission.explaining = false;
    withhold_marks(submission);
  }
  if (viewer.exam_since || !disclosure.comments) submission.comments.clear();
  if (!submission.assignment) std::erase_if(submission.comments, [](const LineComment& own) { return own.withheld; });
  if (const Participation* contest = running_contest_of(viewer, submission))
    withhold_during_contest(*contest, submission);
  submission.stranded.clear();
  withhold_secrets(submission.judgement, disclosure);
  if (submission.judgement.verdict == Verdict::AC) submission.feedback.reset();  // An audit is the teacher's business.
  if (submission.feedback && submission.feedback->crash) submission.feedback->crash->detail.clear();
  if (submission.feedback) submission.feedback->obstacle.clear();
  if (submission.history)
    for (Judgement& earlier : *submission.history) withhold_secrets(earlier, disclosure);
  return submission;
}

Coursework shown_to(const Viewer& viewer, const Assignment& assignment, Coursework work) {
  if (viewer.exam_since && assignment.exam && !assignment.released)
    for (Submission& submission : work.submissions) withhold_marks(submission);
  return work;
}

Filter confined_to(const Viewer& viewer, Filter filter) {
  require(viewer, Action::ReadSubmissions, filter.user.value_or(viewer.user));
  if (may(viewer, Action::ReadSubmissions)) return filter;
  filter.user = viewer.user;
  if (viewer.exam_since && (!filter.since || *filter.since < *viewer.exam_since)) filter.since = viewer.exam_since;
  return filter;
}

bool may_see_scoreboard(const Viewer& viewer, const Assignment& assignment) {
  return may(viewer, Action::ReadSecrets) || (assignment.shows_scoreboard() && !viewer.exam_since);
}

}  // namespace judge
