#pragma once

#include <cstdint>

#include "judge/files/io.hpp"

namespace judge::store {

using RunnerId = int64_t;

/// Tells the processes that share a data folder which of them are alive. Each holds a lock on one byte of a file, at a
/// random offset that is its id; the kernel drops the lock however the process ends.
class Presence {
 public:
  explicit Presence(const Path& file);

  [[nodiscard]] RunnerId id() const { return id_; }
  [[nodiscard]] bool is_alive(RunnerId runner) const;

 private:
  Fd file_;
  RunnerId id_;
};

}  // namespace judge::store
