#include "judge/service/queue/cancel.hpp"

#include "judge/service/contests/admission.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/people/lookup.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/queries.hpp"
#include "judge/store/rejudges.hpp"
#include "judge/store/submissions.hpp"

namespace judge {

Cancellation cancel_jobs(Course& course, const Viewer& viewer, Filter filter, bool dry_run) {
  require(viewer, Action::ManageQueue);
  Cancellation done{.dry_run = dry_run};
  const std::vector<SubmissionId> ids = course.database.read([&](store::Connection& db) {
    if (filter.assignment) require_assignment_or_contest(db, viewer, *filter.assignment, course.clock());
    done.warnings = resolve_user(db, filter);
    return store::matching_ids(db, filter);
  });
  const auto cancel = [&](store::Connection& db) {
    for (const SubmissionId id : store::remove_jobs_of(db, ids)) {
      store::call_off_rejudges(db, id);
      done.submissions.push_back(store::listed_submission(db, id));
      if (const Submission& own = done.submissions.back(); own.withdrawn)
        put_on_record(db, course, viewer, entry_about(own, "withdrew submission " + std::to_string(id)));
    }
  };
  if (dry_run)
    course.database.dry_run(cancel);
  else
    course.database.write(cancel);
  return done;
}

}  // namespace judge
