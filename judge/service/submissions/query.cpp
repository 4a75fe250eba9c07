#include "judge/service/submissions/query.hpp"

#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/assignments/admission.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/people/lookup.hpp"
#include "judge/service/submissions/kept_feedback.hpp"
#include "judge/service/submissions/worth.hpp"
#include "judge/service/visibility.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/queries.hpp"
#include "judge/store/submissions.hpp"

namespace judge {
namespace {

bool is_stale(Course& course, const Submission& submission) {
  const Hash& judged = submission.judgement.revision;
  if (judged.empty()) return false;
  const RevisionPtr current = course.publisher.for_reading(submission.problem);
  if (!current || current->hash == judged) return false;
  return !course.database.read([&](store::Connection& db) { return store::judge_alike(db, current->hash, judged); });
}

std::optional<FailingInput> failing_input_of(Course& course, const Judgement& judgement) {
  const TestResult* failure = judgement.first_failure();
  if (!failure || failure->kind != TestKind::Run) return {};
  const RevisionPtr revision = course.catalog.revision(judgement.revision);
  const auto test = std::ranges::find(revision->tests, failure->name, &Test::name);
  if (test == revision->tests.end()) return {};
  const Fd input = course.judgehost.open(test->input);
  if (revision->rules.task.tool_tests && size_of(input) == 0) return {};
  return FailingInput{.test = test->name,
                      .text = valid_utf8(shorten(read_all(input, kLongestSample + 1), kLongestSample)),
                      .size = size_of(input)};
}

void warn_if_problem_is_broken(Course& course, Submission& submission) {
  if (!course.publisher.is_watching()) return;
  const Message fault = course.publisher.fault_of(submission.problem);
  if (fault.empty()) return;
  submission.warnings.push_back(
      prefixed(submission.problem + " is broken, so it is judged on its last good revision: ", fault));
}

}  // namespace

bool gives_feedback(Course& course, const Submission& submission) {
  const RevisionPtr current = course.publisher.for_reading(submission.problem);
  return current && current->feedback;
}

std::string stated_encoding(Course& course, const std::string& problem) {
  const RevisionPtr revision = course.publisher.for_reading(problem);
  return revision ? revision->rules.encoding : "";
}

void bring_up_to_date(Course& course, Submission& submission) {
  submission.stale = is_stale(course, submission);
  if (!submission.feedback || submission.judgement.verdict == Verdict::AC) return;
  const RevisionPtr current = course.publisher.for_reading(submission.problem);
  if (!current || !current->feedback) {
    submission.feedback.reset();
    return;
  }
  const bool gives_test_away = course.database.read(
      [&](store::Connection& db) { return shows_hidden_test(db, *submission.feedback, *current); });
  if (gives_test_away) submission.feedback->counterexample.reset();
}

Page list_submissions(Course& course, const Viewer& viewer, Filter filter) {
  Messages warnings;
  Page found = course.database.read([&](store::Connection& db) {
    if (filter.assignment) known_assignment(db, viewer, *filter.assignment, course.clock());
    if (may(viewer, Action::ReadUsers)) warnings = resolve_user(db, filter);
    return store::query(db, confined_to(viewer, filter));
  });
  Page page{.next = found.next, .warnings = warnings};
  std::map<Hash, bool> stale;
  for (Submission& submission : found.submissions) {
    const Hash& revision = submission.judgement.revision;
    if (!stale.contains(revision)) stale[revision] = is_stale(course, submission);
    submission.stale = stale[revision];
    if (auto shown = shown_to(viewer, std::move(submission))) page.submissions.push_back({std::move(*shown)});
  }
  return page;
}

Submission show_submission(Course& course, const Viewer& viewer, SubmissionId id, Extras extras) {
  auto found = course.database.read([&](store::Connection& db) -> std::optional<Submission> {
    auto stored = store::find_submission(db, id, extras);
    if (!stored) return {};
    const Disclosure disclosure =
        may(viewer, Action::ReadSecrets) ? Disclosure{} : disclosure_of(db, *stored, course.clock());
    return shown_to(viewer, std::move(*stored), disclosure);
  });
  if (!found)
    throw InputError{"there is no submission " + std::to_string(id) + "; look for it in the list of submissions",
                     Remedy::ListSubmissions, Refusal::NotFound};
  bring_up_to_date(course, *found);
  if (extras.worth) {
    course.database.read([&](store::Connection& db) { add_worth(db, viewer, *found, course.clock()); });
    if (may(viewer, Action::ReadSecrets)) warn_if_problem_is_broken(course, *found);
  }
  if (extras.input && may(viewer, Action::ReadSecrets))
    found->failing_input = failing_input_of(course, found->judgement);
  return std::move(*found);
}

}  // namespace judge
