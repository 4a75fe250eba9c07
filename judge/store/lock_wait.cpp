#include "judge/store/lock_wait.hpp"

#include <fmt/core.h>

#include <thread>

#include "judge/files/processes.hpp"

namespace judge::store {
namespace {

struct LockHolder {
  pid_t process;
  ProcessState state;
};

/// The bytes are those of SQLite's file formats. The whole file is locked to change its journal mode and to close it.
std::optional<LockHolder> holder_of_lock(const Path& database) {
  constexpr int64_t kLogWriteLock = 120;
  constexpr int64_t kPendingLock = 1 << 30;
  constexpr int64_t kReservedLock = kPendingLock + 1;
  std::error_code unreadable;
  const Path file = fs::weakly_canonical(database, unreadable);
  std::optional<pid_t> process = writer_of_byte(file.native() + "-shm", kLogWriteLock);
  if (!process) process = writer_of_byte(file, kPendingLock);
  if (!process) process = writer_of_byte(file, kReservedLock);
  if (!process) return {};
  const auto state = state_of_process(*process);
  if (!state) return {};
  return LockHolder{.process = *process, .state = *state};
}

}  // namespace

LockWait::LockWait(Path database)
    : database_{std::move(database)}, start_{std::chrono::steady_clock::now()}, last_look_{start_} {}

bool LockWait::goes_on() {
  using namespace std::chrono_literals;
  constexpr auto kLongestWait = 1min;
  constexpr auto kBetweenLooks = 2s;
  constexpr auto kLongestPause = 20ms;
  const auto moment = std::chrono::steady_clock::now();
  if (moment - start_ >= kLongestWait) return false;
  if (moment - last_look_ >= kBetweenLooks) {
    last_look_ = moment;
    const auto holder = holder_of_lock(database_);
    const bool suspended = holder && holder->state.suspended;
    if (suspended && holder_was_suspended_) return false;
    holder_was_suspended_ = suspended;
  }
  pause_ = std::min(pause_ + 1ms, kLongestPause);
  std::this_thread::sleep_for(pause_);
  return true;
}

std::string why_locked(const Path& database) {
  const auto holder = holder_of_lock(database);
  if (!holder) return database.string() + " is locked by another process; try again when that has ended";
  const std::string who =
      fmt::format("{} is locked by process {} ({})", database.native(), holder->process, holder->state.name);
  if (!holder->state.suspended) return who + "; try again when that is done, or end it";
  return fmt::format("{}, which is suspended; resume it with `fg` or `kill -CONT {}`, or end it", who, holder->process);
}

}  // namespace judge::store
