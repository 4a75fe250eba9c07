#include "judge/service/submissions/drafts.hpp"

#include "judge/grading/trial.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/problems/problems.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/drafts.hpp"

namespace judge {

std::optional<Draft> own_draft(Course& course, const Viewer& viewer, const std::string& problem) {
  require(viewer, Action::Submit, viewer.user);
  std::optional<Draft> draft =
      course.database.read([&](store::Connection& db) { return store::find_draft(db, viewer.user, problem); });
  if (draft && viewer.exam_since && draft->saved_at < *viewer.exam_since) return {};
  return draft;
}

void save_draft(Course& course, const Viewer& viewer, const std::string& problem, Draft draft, Time opened_at) {
  require(viewer, Action::Submit, viewer.user);
  if (viewer.exam_since && opened_at < *viewer.exam_since)
    throw InputError{"an exam has begun since this page was opened; reload it", Refusal::Conflict};
  open_problem(course, viewer, problem, Purpose::Read);
  if (draft.source.size() > kMaxSubmissionSize)
    throw InputError{"the code may have " + format_size(kMaxSubmissionSize) + "; shorten it", Refusal::TooLarge};
  course.require_writable_disk();

  if (draft.input.size() > kMaxTrialInput) draft.input.clear();  // It cannot be tried, and the code matters more.
  draft.input = valid_utf8(draft.input);
  draft.source = valid_utf8(draft.source);
  draft.language = course.languages().at(draft.language).id;
  draft.saved_at = course.clock();
  course.database.write([&](store::Connection& db) { store::put_draft(db, viewer.user, problem, draft); });
}

}  // namespace judge
