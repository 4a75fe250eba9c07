#include "judge/service/course/copy.hpp"

#include "judge/store/assignments.hpp"
#include "judge/store/database.hpp"
#include "judge/store/settings.hpp"

namespace judge {

Assignment shifted(Assignment assignment, Period shift) {
  for (std::optional<Time>* date : {&assignment.opens, &assignment.due, &assignment.closes})
    if (*date) *date = later(**date, shift, assignment.zone);
  assignment.released = false;
  return assignment;
}

void found_course(const Path& data, const Settings& settings, const std::vector<Assignment>& assignments) {
  store::Database database{data / "judge.db"};
  database.write([&](store::Connection& db) {
    store::put_settings(db, settings);
    for (const Assignment& assignment : assignments) store::put_assignment(db, assignment);
  });
}

}  // namespace judge
