#pragma once

#include <map>
#include <mutex>

#include "judge/model/cluster.hpp"
#include "judge/store/database.hpp"

namespace judge::cluster {

/// A number of slots or jobs for each queue.
using CountByQueue = std::map<std::string, size_t>;

/// How many jobs the workers can run at once. A worker's slots count for each of its languages.
struct Slots {
  size_t total = 0;
  std::map<std::string, CountByQueue> by_language;

  [[nodiscard]] bool has_worker_for(const std::string& language, const std::string& queue) const {
    return by_language.contains(language) && by_language.at(language).contains(queue);
  }
};

/// The workers that a daemon has heard from. Safe to use from any thread.
class WorkerRegistry {
 public:
  /// A worker counts until it has been silent for `timeout`.
  WorkerRegistry(store::Database& database, Millis timeout) : database_{database}, timeout_{timeout} {}

  /// Records a heartbeat. If the worker came, went or changed, returns what was known of it before.
  std::optional<WorkerInfo> update(const WorkerInfo& worker);
  /// Stores who is there, for other commands to see.
  void save();
  Slots slots();

 private:
  struct Entry {
    WorkerInfo worker;
    Time seen_at;
  };

  store::Database& database_;
  Millis timeout_;
  std::mutex mutex_;
  std::map<std::string, Entry> workers_;  ///< By name.
};

}  // namespace judge::cluster
