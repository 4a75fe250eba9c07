#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

namespace judge {

/// Keeps the few values that were used last, in memory. Values are returned as copies, so large ones belong behind a
/// `shared_ptr`. Safe to use from any number of threads.
template <class Key, class Value>
class BoundedCache {
 public:
  explicit BoundedCache(size_t capacity = 64) : capacity_{capacity} {}

  /// The value that is kept for `key`, or else what `load()` returns. If `load` throws, nothing is kept.
  /// `load` runs without the lock, so that a slow one holds up no other key. Two threads may therefore load the same
  /// key at once; both get the value that was stored first.
  Value get(const Key& key, const auto& load) {
    if (std::optional<Value> kept = find(key)) return std::move(*kept);
    return insert(key, load());
  }

  std::optional<Value> find(const Key& key) {
    const std::scoped_lock lock{mutex_};
    const auto found = entries_.find(key);
    if (found == entries_.end()) return std::nullopt;
    return use(found->second);
  }

 private:
  struct Entry {
    Value value;
    uint64_t last_use = 0;
  };

  Value insert(const Key& key, Value loaded) {
    const std::scoped_lock lock{mutex_};
    Entry& entry = entries_.try_emplace(key, Entry{.value = std::move(loaded)}).first->second;
    Value value = use(entry);
    if (entries_.size() > capacity_) drop_least_recently_used();
    return value;
  }

  Value use(Entry& entry) {
    ++uses_;
    entry.last_use = uses_;
    return entry.value;
  }

  void drop_least_recently_used() {
    const auto last_use = [](const auto& item) { return item.second.last_use; };
    entries_.erase(std::ranges::min_element(entries_, {}, last_use));
  }

  size_t capacity_;
  std::mutex mutex_;
  std::map<Key, Entry> entries_;
  uint64_t uses_ = 0;
};

}  // namespace judge
