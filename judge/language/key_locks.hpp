#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <set>

#include "judge/files/hash.hpp"
#include "sandbox/sandbox.hpp"

namespace judge {

/// A mutex for each key.
class KeyLocks {
 public:
  using Lock = std::shared_ptr<void>;

  /// Throws `sandbox::Cancelled` if `stop` fires while it waits.
  [[nodiscard]] Lock lock(const Hash& key, const std::stop_token& stop) {
    std::unique_lock guard{mutex_};
    if (!released_.wait(guard, stop, [&] { return !held_.contains(key); })) throw sandbox::Cancelled{};
    held_.insert(key);
    const auto release = [this, key](void*) {
      const std::scoped_lock again{mutex_};
      held_.erase(key);
      released_.notify_all();
    };
    return Lock{nullptr, release};
  }

 private:
  std::mutex mutex_;
  std::condition_variable_any released_;
  std::set<Hash> held_;
};

}  // namespace judge
