#pragma once

#include <condition_variable>
#include <mutex>

namespace judge {

/// Reading a whole class takes one of the database's few readers for long. Only two in a process do so at once, which
/// leaves the other readers to students.
class TurnToReadAClass {
 public:
  TurnToReadAClass() {
    std::unique_lock lock{mutex_};
    ended_.wait(lock, [] { return under_way_ < kMostAtOnce; });
    ++under_way_;
  }
  TurnToReadAClass(const TurnToReadAClass&) = delete;
  TurnToReadAClass& operator=(const TurnToReadAClass&) = delete;
  ~TurnToReadAClass() {
    const std::scoped_lock lock{mutex_};
    --under_way_;
    ended_.notify_one();
  }

 private:
  static constexpr size_t kMostAtOnce = 2;

  static inline std::mutex mutex_;
  static inline std::condition_variable ended_;
  static inline size_t under_way_ = 0;
};

}  // namespace judge
