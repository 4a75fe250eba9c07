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

  /// Returns what was known of it before, if that is news: it came, went or changed.
  std::optional<WorkerInfo> hear(const WorkerInfo& worker);
  /// Stores who is there, for other commands to see.
  void save();

  using ByQueue = std::map<std::string, size_t>;

  struct Slots {
    size_t all = 0;
    std::map<std::string, ByQueue> by_language;

    [[nodiscard]] bool serve(const std::string& language, const std::string& queue) const {
      return by_language.contains(language) && by_language.at(language).contains(queue);
    }
  };

  Slots slots();

 private:
  store::Database& database_;
  Millis patience_;
  std::mutex mutex_;
  std::map<std::string, std::pair<WorkerInfo, Time>> heard_;
};

}  // namespace judge::cluster
