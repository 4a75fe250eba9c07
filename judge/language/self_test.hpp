#pragma once

// A broken compiler refuses a program just as a sound one refuses a mistake, and a broken runtime looks like a crash.
// So nothing is built with a toolchain before its language's `AC` probe has been built with it and has run.

#include <map>
#include <mutex>
#include <stop_token>

#include "judge/language/toolchain.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/revision.hpp"

namespace judge {

class Judgehost;

/// What every compilation with a toolchain starts from, once that has passed its self-test.
struct Readiness {
  Hash key;                        ///< Of the toolchain, and of all else that the self-test depended on.
  Strings flags;                   ///< Those of the language's `optional_flags` that this compiler takes.
  std::vector<StoredFile> warmed;  ///< What the language's `warm_up` left, in the cache.
  bool takes_plugin = false;       ///< The compiler can load drivers/gcc_plugin.cpp.
  bool forks = false;              ///< The language asks for that, and its interpreter stops where a fork server must.
};

/// The judge's own failure. `what()` is for whoever meets it through a submission.
struct BrokenToolchain : Error {
  BrokenToolchain(const Language& language, Verdict probe_verdict, const std::string& detail);

  Verdict verdict;    ///< Of the known AC.
  std::string cause;  ///< For `judge doctor`.
};

/// Safe to use from any number of threads: one tests a toolchain, and the others that need it wait.
class SelfTests {
 public:
  /// Throws a BrokenToolchain. A pass is remembered in the cache, and a failure for a few seconds.
  Readiness require(Judgehost& judgehost, const std::shared_ptr<const Toolchain>& toolchain,
                    const std::stop_token& stop);
  /// The same, whatever is remembered.
  Readiness repeat(Judgehost& judgehost, const std::shared_ptr<const Toolchain>& toolchain,
                   const std::stop_token& stop);

 private:
  /// Of one toolchain.
  struct State {
    std::timed_mutex mutex;  ///< Held for as long as it is being tested.
    std::optional<BrokenToolchain> failure;
    std::chrono::steady_clock::time_point failed_at;
  };

  State& state_of(const Hash& key);
  /// The caller holds the state's mutex.
  static Readiness test_and_record(Judgehost& judgehost, const std::shared_ptr<const Toolchain>& toolchain,
                                   const Hash& key, State& state, const std::stop_token& stop);

  std::mutex mutex_;
  std::map<Hash, State> states_;
};

}  // namespace judge
