#include "judge/service/submissions/query.hpp"

#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/assignments/admission.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/people/lookup.hpp"
#include "judge/service/submissions/kept_feedback.hpp"
#include "judge/service/submissions/worth.hpp"
#include "judge/service/visibility.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/queries.hpp"
#include "judge/store/submissions.hpp"

namespace judge {
namespace {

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

/// Puts ids in place of names, and narrows the filter to what the viewer may read. Returns warnings about it.
Messages prepare_filter(store::Connection& db, const Viewer& viewer, Filter& filter, Time moment) {
  if (filter.assignment) require_assignment_or_contest(db, viewer, *filter.assignment, moment);
  Messages warnings = may(viewer, Action::ReadUsers) ? resolve_user(db, filter) : Messages{};
  filter = confined_to(viewer, filter);
  return warnings;
}

Page page_shown_to(Course& course, const Viewer& viewer, Page found) {
  Page page{.next = found.next, .warnings = found.warnings};
  std::map<Hash, bool> stale;
  for (Submission& submission : found.submissions) {
    const Hash& revision = submission.judgement.revision;
    if (!stale.contains(revision)) stale[revision] = is_stale(course, submission);
    submission.stale = stale[revision];
    if (auto shown = shown_to(viewer, std::move(submission))) page.submissions.push_back({std::move(*shown)});
  }
  return page;
}

}  // namespace

bool is_stale(Course& course, const Submission& submission) {
  const Hash& judged = submission.judgement.revision;
  if (judged.empty()) return false;
  const RevisionPtr current = course.publisher.for_reading(submission.problem);
  if (!current || current->hash == judged) return false;
  return !course.database.read([&](store::Connection& db) { return store::judge_alike(db, current->hash, judged); });
}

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
  Page found = course.database.read([&](store::Connection& db) {
    Messages warnings = prepare_filter(db, viewer, filter, course.clock());
    Page page = store::query(db, filter);
    page.warnings = std::move(warnings);
    return page;
  });
  return page_shown_to(course, viewer, std::move(found));
}

NumberedPage list_numbered_page(Course& course, const Viewer& viewer, Filter filter, int64_t number, int64_t size) {
  NumberedPage found;
  course.database.read([&](store::Connection& db) {
    found.page.warnings = prepare_filter(db, viewer, filter, course.clock());
    Filter whole = filter;
    whole.cursor.reset();
    whole.limit = size;
    found.total = store::count_matching(db, whole);
    if (filter.cursor) number = 1 + ((found.total - store::count_matching(db, filter)) / size);
    found.pages = std::max<int64_t>(1, (found.total + size - 1) / size);
    found.number = std::clamp<int64_t>(number, 1, found.pages);
    found.before = (found.number - 1) * size;
    for (const SubmissionId id : store::matching_ids(db, whole, found.before))
      found.page.submissions.push_back(store::listed_submission(db, id));
  });
  found.page = page_shown_to(course, viewer, std::move(found.page));
  return found;
}

Submission show_submission(Course& course, const Viewer& viewer, SubmissionId id, Extras extras) {
  auto found = course.database.read([&](store::Connection& db) -> std::optional<Submission> {
    auto stored = store::find_submission(db, id, extras);
    if (!stored) return {};
    const Disclosure disclosure =
        may(viewer, Action::ReadSecrets) ? Disclosure{} : disclosure_of(db, *stored, course.clock());
    return shown_to(viewer, std::move(*stored), disclosure);
  });
  if (!found && viewer.exam_since)
    throw InputError{"there is no submission " + std::to_string(id) +
                         " that you can see now; earlier ones are hidden until the exam is released",
                     Refusal::NotFound};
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
