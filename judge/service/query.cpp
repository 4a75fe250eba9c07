#include "judge/service/query.hpp"

#include "judge/model/errors.hpp"
#include "judge/service/access.hpp"
#include "judge/service/assignments.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/queries.hpp"
#include "judge/store/submissions.hpp"

namespace judge {
namespace {

/// Null while the problem is broken: past verdicts stay readable.
RevisionPtr current_revision(Course& course, const Submission& submission) try {
  return course.catalog.current(submission.problem, Catalog::kFreshEnough);
} catch (const sandbox::Cancelled&) {
  throw;
} catch (const std::runtime_error&) {
  return nullptr;
}

bool is_stale(Course& course, const Submission& submission) {
  const Hash& judged = submission.judgement.revision;
  const RevisionPtr current = judged.empty() ? nullptr : current_revision(course, submission);
  return current && current->hash != judged &&
         !course.database.read([&](store::Connection& db) { return store::judge_alike(db, current->hash, judged); });
}

}  // namespace

bool gives_feedback(Course& course, const Submission& submission) {
  const RevisionPtr current = current_revision(course, submission);
  return current && current->feedback;
}

void bring_up_to_date(Course& course, Submission& submission) {
  submission.stale = is_stale(course, submission);
  if (submission.feedback && submission.judgement.verdict != Verdict::AC && !gives_feedback(course, submission))
    submission.feedback.reset();
}

Page list_submissions(Course& course, const Viewer& viewer, const Filter& filter) {
  Page found = course.database.read([&](store::Connection& db) {
    if (filter.assignment) known_assignment(db, viewer, *filter.assignment, course.clock());
    return store::query(db, confined_to(viewer, filter));
  });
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
  bring_up_to_date(course, *found);
  return std::move(*found);
}

}  // namespace judge
