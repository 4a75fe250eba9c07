#include "judge/service/query.hpp"

#include "judge/model/errors.hpp"
#include "judge/store/queries.hpp"
#include "judge/store/submissions.hpp"

namespace judge {

Page list_submissions(Course& course, const Filter& filter) {
  return course.database.read([&](store::Connection& db) { return store::query(db, filter); });
}

Submission show_submission(Course& course, SubmissionId id, Extras extras) {
  auto found = course.database.read([&](store::Connection& db) { return store::find_submission(db, id, extras); });
  if (!found)
    throw InputError{"there is no submission " + std::to_string(id) + "; `judge verdicts` lists them",
                     Refusal::NotFound};
  return std::move(*found);
}

}  // namespace judge
