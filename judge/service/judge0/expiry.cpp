#include "judge/service/judge0/expiry.hpp"

#include "judge/files/sleep.hpp"
#include "judge/store/executions.hpp"

namespace judge::judge0 {
namespace {

constexpr Bytes kLeastRoomForIntake = 192 * kMiB;
constexpr Bytes kLeastRoomForResults = 128 * kMiB;

Bytes room_left(const Course& course, store::Connection& db) {
  return fs::space(course.data).available + store::pages_of(db).free;
}

Bytes excess_of_executions(const Course& course, store::Connection& db, Bytes room) {
  if (const Bytes left = room_left(course, db); left < kLeastRoomForResults) return kLeastRoomForResults - left;
  if (store::pages_of(db).used <= room) return 0;  // That is far quicker to tell than their size.
  return std::max(store::size_of_executions(db), room) - room;
}

}  // namespace

void require_room_on_disk(Course& course) {
  if (course.database.read([&](store::Connection& db) { return room_left(course, db); }) < kLeastRoomForIntake)
    throw InputError{"the server's disk is nearly full; try again later", Refusal::Busy};
}

bool remove_some_executions(Course& course, Bytes room) {
  constexpr size_t kAtOnce = 500;  // No other write must wait long.
  const std::vector<int64_t> ids = course.database.read([&](store::Connection& db) {
    std::vector<int64_t> expired = store::expired_executions(db, now(), kAtOnce);
    if (!expired.empty()) return expired;
    const Bytes excess = excess_of_executions(course, db, room);
    return excess > 0 ? store::executions_to_evict(db, excess, kAtOnce) : std::vector<int64_t>{};
  });
  if (ids.empty()) return false;
  course.database.write([&](store::Connection& db) {
    for (const int64_t id : ids) store::remove_execution(db, id);
  });
  return true;
}

void keep_removing_expired(Course& course) {
  while (!sleep_unless_stopped(course.stop, std::chrono::seconds{2})) {
    try {
      while (!course.stop.stop_requested() && remove_some_executions(course)) continue;
    } catch (const std::exception&) {
      continue;  // The status tells what is wrong with the database.
    }
  }
}

}  // namespace judge::judge0
