#include "judge/service/submissions/drafts.hpp"

#include "judge/grading/trial.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/problems/problems.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/drafts.hpp"

namespace judge {
namespace {

std::optional<Draft> draft_shown_to(store::Connection& db, const Viewer& viewer, const std::string& problem) {
  std::optional<Draft> draft = store::find_draft(db, viewer.user, problem);
  if (draft && viewer.exam_since && draft->saved_at < *viewer.exam_since) return {};
  return draft;
}

}  // namespace

std::optional<Draft> own_draft(Course& course, const Viewer& viewer, const std::string& problem) {
  require(viewer, Action::Submit, viewer.user);
  return course.database.read([&](store::Connection& db) { return draft_shown_to(db, viewer, problem); });
}

DraftSaving save_draft(Course& course, const Viewer& viewer, const std::string& problem, Draft draft,
                       const DraftPage& page) {
  require(viewer, Action::Submit, viewer.user);
  if (viewer.exam_since && page.opened_at < *viewer.exam_since)
    throw InputError{
        "an exam has begun since this page was opened, and a reload will lose what you have typed; copy that first, "
        "and then reload",
        Refusal::Conflict};
  open_problem(course, viewer, problem, Purpose::Read);
  if (draft.source.size() > kMaxSubmissionSize)
    throw InputError{"the code may have " + format_size(kMaxSubmissionSize) + "; shorten it", Refusal::TooLarge};
  course.require_writable_disk();

  if (draft.input.size() > kMaxTrialInput) draft.input.clear();  // It cannot be tried, and the code matters more.
  draft.input = valid_utf8(draft.input);
  draft.source = valid_utf8(draft.source);
  draft.language = course.languages().at(draft.language).id;
  return course.database.write([&](store::Connection& db) {
    const Draft last = draft_shown_to(db, viewer, problem).value_or(Draft{});
    const bool loses_code = last.source != draft.source && !trim(last.source).empty();
    if (loses_code && last.saved_at != page.last_seen) return DraftSaving{.stored = last};
    draft.saved_at = std::max(course.clock(), last.saved_at + Millis{1});  // No two versions have the same time.
    store::put_draft(db, viewer.user, problem, draft);
    return DraftSaving{.is_saved = true, .stored = draft};
  });
}

}  // namespace judge
