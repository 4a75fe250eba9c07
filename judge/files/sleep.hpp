#pragma once

#include <condition_variable>
#include <ctime>
#include <mutex>
#include <stop_token>

#include "judge/model/units.hpp"

namespace judge {

/// Sleeps for `longest`, or until `stop` fires. Returns whether it has fired.
inline bool sleep_unless_stopped(const std::stop_token& stop, Millis longest) {
  std::mutex mutex;
  std::unique_lock lock{mutex};
  return std::condition_variable_any{}.wait_for(lock, stop, longest, [&] { return stop.stop_requested(); });
}

/// For a loop that rests in proportion to its work.
inline Millis cpu_time_of_thread() {
  timespec used{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return std::chrono::floor<Millis>(std::chrono::seconds{used.tv_sec} + std::chrono::nanoseconds{used.tv_nsec});
}

}  // namespace judge
