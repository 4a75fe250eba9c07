#pragma once

#include "judge/model/batch.hpp"
#include "judge/service/problems/publisher.hpp"
#include "judge/service/queue/dispatcher.hpp"

namespace judge {

/// One data folder, opened: what every use case works on.
struct Course {
  struct Options {
    Path data;
    std::vector<Path> shelves;  ///< Searched for problems before the data folder's own problems/.
    GivenLimits given;
    Workbench::Options workbench;
    Dispatcher::Options dispatch;
    std::stop_token stop;               ///< Interrupts whatever is under way.
    std::function<Time()> clock = now;  ///< For hand-ins and deadlines.
  };

  explicit Course(const Options& options);

  /// Throws an InputError, with the remedy, if nothing can judge the language.
  void require_language(const std::string& language);
  bool has_language(const std::string& language);

  /// Intake stops before the disk is full, so that what was taken in can still be judged.
  [[nodiscard]] bool has_room() const;
  /// Throws as a full disk or a read-only course would.
  void require_room() const;

  Path data;
  std::vector<Path> shelves;  ///< With the data folder's own last.
  std::stop_token stop;
  std::function<Time()> clock;
  store::Database database;
  Workbench bench;
  Catalog catalog;
  Publisher publisher;
  Dispatcher dispatcher;
  size_t slots = bench.jobs();  ///< How many jobs this process runs at once; a daemon may have none.
  bool has_workers = false;     ///< On other machines.
  std::function<std::optional<std::string>()> broker_trouble = [] { return std::nullopt; };
};

/// Without a daemon: runs workers until these submissions have their verdicts. Throws if they cannot get them now,
/// which leaves them queued.
void judge_here(Course& course, const std::vector<SubmissionId>& ids, const OnProgress& on_progress = {},
                store::JobKind kind = store::JobKind::Judge);

}  // namespace judge
