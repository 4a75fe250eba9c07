#pragma once

#include "judge/cluster/definitions.hpp"
#include "judge/cluster/heartbeat.hpp"
#include "judge/language/judgehost.hpp"

namespace judge::cluster {

/// Which of a judgehost's languages work on this machine, and why the others do not. A self-test can take half a
/// minute, so it waits for the first job in its language. Safe to use from any thread.
class LanguageSurvey {
 public:
  /// Only the languages in `fingerprints` are announced to the daemon.
  LanguageSurvey(Judgehost& judgehost, Fingerprints fingerprints);

  /// Looks for each language's tools, and repeats the self-tests that have failed.
  void refresh(const std::stop_token& stop);
  /// Whether it passes its self-test.
  bool passes(const std::string& language, const std::stop_token& stop);

  /// The worker, with its languages, their definitions, and those that it declines.
  [[nodiscard]] Heartbeat heartbeat_of(WorkerInfo worker) const;

 private:
  enum class Check : uint8_t { ToolsOnly, WithSelfTest };
  enum class Cause : uint8_t { NotInstalled, NotAllowed, FailedSelfTest };
  struct Decline {
    Cause cause = Cause::NotAllowed;
    std::string reason;
  };

  std::optional<Decline> find_fault(const std::string& language, Check check, const std::stop_token& stop);
  /// Records the result, and returns whether the language passed.
  bool examine(const std::string& language, Check check, const std::stop_token& stop);
  /// Needs the lock.
  [[nodiscard]] bool has_failed_self_test(const std::string& language) const;

  Judgehost& judgehost_;
  Fingerprints fingerprints_;
  mutable std::mutex mutex_;
  std::map<std::string, Decline> declined_;  ///< By language.
};

}  // namespace judge::cluster
