#pragma once

#include <cstdint>
#include <map>
#include <mutex>

#include "judge/files/io.hpp"

namespace judge::store {

using RunnerId = int64_t;

/// Tells the processes that share a data folder which of them are alive. Each holds a lock on one byte of a file, at a
/// random offset that is its id and ends in its process id; the kernel drops the lock however the process ends.
class Presence {
 public:
  explicit Presence(const Path& file);

  [[nodiscard]] RunnerId id() const { return id_; }
  [[nodiscard]] bool is_alive(RunnerId runner) const;
  /// Whether a process that is alive is stopped, and has not run since this was last asked.
  [[nodiscard]] bool is_suspended(RunnerId runner);

 private:
  Fd file_;
  RunnerId id_;
  std::mutex mutex_;
  std::map<RunnerId, int64_t> suspended_at_;  ///< The CPU time, in ticks, at which each was last seen stopped.
};

}  // namespace judge::store
