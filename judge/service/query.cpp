#include "judge/service/query.hpp"

#include "judge/model/errors.hpp"
#include "judge/service/access.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/queries.hpp"
#include "judge/store/submissions.hpp"

namespace judge {
namespace {

bool is_stale(Course& course, const Submission& submission) {
  const Hash& judged = submission.judgement.revision;
  if (judged.empty()) return false;
  try {
    const Hash current = course.catalog.current(submission.problem, Catalog::kFreshEnough)->hash;
    return current != judged &&
           !course.database.read([&](store::Connection& db) { return store::judge_alike(db, current, judged); });
  } catch (const sandbox::Cancelled&) {
    throw;
  } catch (const std::runtime_error&) {
    return false;  // Past verdicts stay readable while their problem is broken.
  }
}

}  // namespace

Page list_submissions(Course& course, const Viewer& viewer, const Filter& filter) {
  Page found =
      course.database.read([&](store::Connection& db) { return store::query(db, confined_to(viewer, filter)); });
  Page page{.next = found.next};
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
  auto found = course.database.read([&](store::Connection& db) { return store::find_submission(db, id, extras); });
  if (found) found = shown_to(viewer, std::move(*found));
  if (!found)
    throw InputError{"there is no submission " + std::to_string(id) + "; `judge verdicts` lists them",
                     Refusal::NotFound};
  found->stale = is_stale(course, *found);
  return std::move(*found);
}

}  // namespace judge
