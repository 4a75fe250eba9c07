#include "judge/service/removal.hpp"

#include "judge/service/assignments/assignments.hpp"
#include "judge/service/assignments/grade_moves.hpp"
#include "judge/service/classes/batch.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/assignments.hpp"
#include "judge/store/batches.hpp"

namespace judge {
namespace {

Removal carry_out(Course& course, bool dry_run, const std::function<Removal(store::Connection&)>& removal) {
  Removal done = dry_run ? course.database.rehearse(removal) : course.database.write(removal);
  done.dry_run = dry_run;
  return done;
}

}  // namespace

Removal remove_assignment(Course& course, const Viewer& viewer, const std::string& name, bool dry_run) {
  require(viewer, Action::SetWork);
  return carry_out(course, dry_run, [&](store::Connection& db) {
    Removal removal{.name = known_assignment(db, viewer, name, course.clock()).name};
    removal.moves = grades_moved_by(db, {.assignment = removal.name},
                                    [&] { removal.submissions = store::remove_assignment(db, removal.name); });
    return removal;
  });
}

Removal remove_batch(Course& course, const Viewer& viewer, const std::string& name, bool dry_run) {
  require(viewer, Action::GradeBatches);
  return carry_out(course, dry_run, [&](store::Connection& db) {
    Removal removal{.name = known_batch(db, name)};
    removal.moves =
        grades_moved_by(db, {.assignment = store::read_batch_notes(db, removal.name).assignment.value_or("")},
                        [&] { removal.submissions = store::remove_batch(db, removal.name); });
    return removal;
  });
}

}  // namespace judge
