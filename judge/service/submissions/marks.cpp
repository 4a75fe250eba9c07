#include "judge/service/submissions/marks.hpp"

#include <fmt/core.h>

#include "judge/classroom/grades/policy.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/rights.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/store/marks.hpp"
#include "judge/store/queries.hpp"
#include "judge/store/rejudges.hpp"
#include "judge/store/submissions.hpp"

namespace judge {
namespace {

using store::Connection;

void require_score_to_add_to(const Submission& submission) {
  if (submission.judgement.score) return;
  throw InputError{fmt::format("submission {} cannot be marked now: {}", submission.id, why_no_score(submission)),
                   Refusal::Conflict};
}

[[noreturn]] void refuse_unknown_part(const Submission& submission, const std::string& name) {
  constexpr size_t kLongestShown = 60;
  Strings names;
  for (const Mark& mark : submission.judgement.marks) names.push_back(mark.name);
  std::string text =
      fmt::format("submission {} has no part `{}` to mark; ", submission.id, shorten(name, kLongestShown));
  if (!names.empty())
    text += suggest(name, names);
  else if (submission.stale)
    text += "it has none";
  else
    text += "list such parts under `manual` in the problem.yaml of " + submission.problem + ", and rejudge it";
  if (submission.stale) text += "\nThe problem has been edited since; if that added the part, rejudge the submission.";
  throw InputError{text, Refusal::NotFound};
}

void check_mark(const Submission& submission, const MarkChange& change) {
  const std::vector<Mark>& marks = submission.judgement.marks;
  const auto part = std::ranges::find(marks, change.name, &Mark::name);
  if (part == marks.end()) refuse_unknown_part(submission, change.name);
  if (change.score && (*change.score < 0 || *change.score > part->max_score))
    throw InputError{fmt::format("the mark for {} must be from 0 to {}", part->name, format_score(part->max_score))};
}

/// The user's other submissions with the same files: in the same assignment, or without one, in the same batch.
std::vector<SubmissionId> twins_of(Connection& db, const Submission& own) {
  const std::string contents = store::contents_of(db, own.id);
  std::vector<SubmissionId> twins;
  for (const Submission& other : store::query(db, {.user = own.user, .problem = own.problem}).submissions) {
    const bool is_for_same_grade = other.assignment == own.assignment && (own.assignment || other.batch == own.batch);
    if (other.id != own.id && is_for_same_grade && store::contents_of(db, other.id) == contents)
      twins.push_back(other.id);
  }
  return twins;
}

/// Without a score, it stands for no mark.
Mark mark_after(const MarkChange& change, const std::vector<Mark>& given, const std::string& by, Time moment) {
  if (!change.score) return {.name = change.name};
  const auto before = std::ranges::find(given, change.name, &Mark::name);
  const std::string comment_before = before == given.end() ? "" : before->comment;
  return {.name = change.name,
          .score = change.score,
          .comment = change.comment.value_or(comment_before),
          .by = by,
          .at = moment};
}

bool is_given_already(const Mark& mark, const std::vector<Mark>& given) {
  const auto before = std::ranges::find(given, mark.name, &Mark::name);
  if (before == given.end()) return !mark.score;
  return before->score == mark.score && before->comment == mark.comment;
}

/// One that has no manual parts yet, as before its verdict, gets the marks when it is judged.
void add_marked_judgement(Connection& db, SubmissionId id) {
  const Submission current = store::find_submission(db, id).value();
  if (current.judgement.marks.empty()) return;
  Judgement marked = with_marks(current.judgement, marks_for(parts_of(current.judgement), store::given_marks(db, id)));
  marked.cause = kMarkCause;
  marked.judged_at = now();
  store::add_judgement(db, id, marked);
  if (current.feedback) store::set_feedback(db, id, *current.feedback);
  store::rebase_rejudges(db, id, marked);
}

/// Returns whether that changed anything.
bool give_marks(Connection& db, SubmissionId id, const std::vector<Mark>& marks) {
  const std::vector<Mark> given = store::given_marks(db, id);
  bool has_changed = false;
  for (const Mark& mark : marks) {
    if (is_given_already(mark, given)) continue;
    has_changed = true;
    if (mark.score)
      store::put_mark(db, id, mark);
    else
      store::remove_mark(db, id, mark.name);
  }
  if (has_changed) add_marked_judgement(db, id);
  return has_changed;
}

std::string mark_change_text(SubmissionId id, const Mark& mark, const std::vector<Mark>& given) {
  const auto before = std::ranges::find(given, mark.name, &Mark::name);
  const std::string was = before == given.end() ? "" : format_score(*before->score);
  const std::string what = fmt::format("the mark for {} in submission {}", mark.name, id);
  const std::string change = change_text(what, was, mark.score ? format_score(*mark.score) : "");
  return change.empty() ? "changed the comment on " + what : change;
}

}  // namespace

Submission mark_submission(Course& course, const Viewer& viewer, SubmissionId id, std::vector<MarkChange> changes) {
  require(viewer, Action::Mark);
  for (MarkChange& change : changes)
    if (change.comment) change.comment = checked_remark("a comment", *change.comment);
  const bool is_stale = show_submission(course, viewer, id, {.tests = false}).stale;

  const Messages warnings = course.database.write([&](Connection& db) {
    Submission submission = store::find_submission(db, id, {.tests = false}).value();
    submission.stale = is_stale;
    require_score_to_add_to(submission);
    const std::vector<Mark> given = store::given_marks(db, id);
    std::vector<Mark> marks;
    for (const MarkChange& change : changes) {
      check_mark(submission, change);
      marks.push_back(mark_after(change, given, viewer.user, course.clock()));
    }

    for (const Mark& mark : marks)
      if (!is_given_already(mark, given))
        put_on_record(db, course, viewer, entry_about(submission, mark_change_text(id, mark, given)));

    Messages found;
    if (!give_marks(db, id, marks)) found.emplace_back("this changes nothing");
    for (const SubmissionId twin : twins_of(db, submission))
      if (give_marks(db, twin, marks))
        found.emplace_back(fmt::format("submission {} has the same files, so its marks change too", twin));
    return found;
  });
  Submission marked = show_submission(course, viewer, id, {.worth = true});
  append(marked.warnings, warnings);
  return marked;
}

}  // namespace judge
