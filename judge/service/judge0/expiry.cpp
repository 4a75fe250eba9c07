#include "judge/service/judge0/expiry.hpp"

#include "judge/files/sleep.hpp"
#include "judge/store/executions.hpp"

namespace judge::judge0 {
namespace {

/// A few at a time, so that no other write waits long. Returns whether there may be more.
bool remove_some_executions(Course& course) try {
  constexpr size_t kAtOnce = 200;
  const std::vector<int64_t> ids = course.database.read(
      [](store::Connection& db) { return store::executions_to_remove(db, now(), kRoomOfEachUser, kAtOnce); });
  if (ids.empty()) return false;
  course.database.write([&](store::Connection& db) {
    for (const int64_t id : ids) store::remove_execution(db, id);
  });
  return true;
} catch (const std::exception&) {
  return false;  // The status tells what is wrong with the database.
}

}  // namespace

void keep_removing_expired(Course& course) {
  do {
    while (!course.stop.stop_requested() && remove_some_executions(course)) continue;
  } while (!sleep_unless_stopped(course.stop, std::chrono::seconds{5}));
}

}  // namespace judge::judge0
