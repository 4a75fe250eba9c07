#pragma once

#include "judge/lti/platform_keys.hpp"
#include "judge/model/batch.hpp"
#include "judge/service/contests/live.hpp"
#include "judge/service/people/passwords.hpp"
#include "judge/service/problems/publisher.hpp"
#include "judge/service/problems/tasks.hpp"
#include "judge/service/queue/dispatcher.hpp"
#include "judge/service/rate.hpp"

namespace judge {

/// One data folder, opened: what every use case works on.
struct Course {
  struct Options {
    Path data;
    std::vector<Path> problem_dirs;  ///< Searched for problems before the data folder's own problems/.
    GivenLimits given;
    Judgehost::Options judgehost;  ///< With no `jobs`, this process judges nothing, and still prepares problems.
    Dispatcher::Options dispatch;
    int64_t submissions_per_minute = Rate::kUnlimited;  ///< For each student, trials included.
    std::stop_token stop;                               ///< Interrupts whatever is under way.
    std::function<Time()> clock = now;                  ///< For hand-ins and deadlines.
    lti::Send send_to_platforms;                        ///< Only a daemon calls course sites.
  };

  explicit Course(const Options& options);

  [[nodiscard]] const Languages& languages() const { return judgehost.languages(); }
  [[nodiscard]] const Installation& installation() const { return judgehost.installation(); }
  [[nodiscard]] Events& events() { return dispatcher.events(); }
  /// From now on `listener` hears each warning about a problem that is prepared, once. Call it before starting threads.
  void on_warning(OnWarning listener) { catalog.on_warning(std::move(listener)); }

  /// Throws an InputError, with the remedy, if nothing can judge the language.
  void require_language(const std::string& language);
  bool has_language(const std::string& language);

  /// Intake stops before the disk is full, so that what was taken in can still be judged.
  [[nodiscard]] bool has_disk_space() const;
  /// Throws as a full disk or a read-only course would.
  void require_writable_disk() const;

  Path data;
  std::vector<Path> problem_dirs;  ///< With the data folder's own last.
  std::stop_token stop;
  std::function<Time()> clock;
  size_t slots;  ///< How many jobs this process runs at once; a daemon may have none.

  // Only use cases touch the rest. Commands, routes and pages go through those.
  Rate submission_rate;
  store::Database database;
  Judgehost judgehost;
  Catalog catalog;
  Publisher publisher;
  Dispatcher dispatcher;
  lti::Send send_to_platforms;
  lti::PlatformKeys platform_keys;
  std::timed_mutex site_reading;  ///< Held while a course site is asked for a roster.
  PasswordChecker passwords;
  bool has_remote_workers = false;
  std::function<std::optional<std::string>()> broker_trouble = [] { return std::nullopt; };
  // Last, since their threads use the rest.
  ProblemTasks problem_changes{"being published"}, problem_verifications{"being verified"};
  LiveContests contests{*this};
};

}  // namespace judge
