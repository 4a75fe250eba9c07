#pragma once

#include <map>
#include <mutex>

#include "judge/model/cluster.hpp"
#include "judge/store/database.hpp"

namespace judge::cluster {

/// The workers that a daemon has heard from. Safe to use from any thread.
class Roll {
 public:
  /// A worker counts until it has been silent for `patience`.
  Roll(store::Database& database, Millis patience) : database_{database}, patience_{patience} {}

  /// Returns whether that is news: it came, went or changed.
  bool hear(const WorkerInfo& worker);
  /// Stores who is there, for other commands to see.
  void save();

  struct Slots {
    size_t all = 0;
    std::map<std::string, size_t> by_language;
  };

  Slots slots();

 private:
  store::Database& database_;
  Millis patience_;
  std::mutex mutex_;
  std::map<std::string, std::pair<WorkerInfo, Time>> heard_;
};

}  // namespace judge::cluster
