#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "judge/files/cache.hpp"
#include "judge/files/installation.hpp"
#include "judge/language/key_locks.hpp"
#include "judge/language/prelude.hpp"
#include "judge/language/self_test.hpp"
#include "judge/language/toolchain.hpp"
#include "judge/model/revision.hpp"
#include "sandbox/sandbox.hpp"

namespace judge {

/// This machine as a place to judge: its compilers, sandbox and cache. Safe to use from any number of threads.
class Judgehost {
 public:
  struct Options {
    Installation installation;
    Path cache;
    Bytes cache_limit = 2 * kGiB;
    std::vector<Path> more_languages;
    size_t jobs = 1;
    sandbox::Barriers barriers = sandbox::Options{}.allowed;
    Path turns;                 ///< As the sandbox has it.
    std::vector<Path> secrets;  ///< No toolchain may expose these, nor the cache, bundled problems and plugins.
    /// Writes a file that the cache lacks, from wherever revisions are kept.
    std::function<void(const Hash& content, const Fd& into)> fetch;
    std::optional<Languages> languages;  ///< In place of the bundled ones and `more_languages`.
    /// Throws an InputError if the toolchain may not be used.
    std::function<void(const Toolchain&)> check_toolchain;
  };

  explicit Judgehost(Options options);

  [[nodiscard]] const Installation& installation() const { return options_.installation; }
  [[nodiscard]] const std::vector<Path>& more_languages() const { return options_.more_languages; }
  [[nodiscard]] size_t jobs() const { return options_.jobs; }
  [[nodiscard]] Cache& cache() { return cache_; }
  [[nodiscard]] Preludes& preludes() { return preludes_; }
  [[nodiscard]] SelfTests& self_tests() { return self_tests_; }
  [[nodiscard]] KeyLocks& steps_under_way() { return steps_under_way_; }
  [[nodiscard]] const Languages& languages() const { return languages_; }

  /// Cheap enough for each poll of a queue: it looks at the disk at most once in two seconds, and so notices a new
  /// compiler that much later.
  [[nodiscard]] Strings installed_languages() const;

  /// Started on first use.
  sandbox::Sandbox& sandbox();
  /// A folder for guests' `LOCPATH`, made on first use.
  const Path& locales();

  /// A copy of one of the installation's files, alone in a folder that guests can be granted.
  Path copy_for_guests(const Path& file);

  /// Throws an InputError if it is not installed, or would expose a secret. Notices upgrades within seconds.
  std::shared_ptr<const Toolchain> toolchain(const std::string& language);
  /// Throws an InputError if a toolchain in use exposes the folder, and bars those that would from now on.
  void keep_secret(const Path& folder);

  /// The language in which files are judged for a problem; `wanted` may be empty. Throws an InputError.
  const Language& language_for(const Revision& problem, const std::string& wanted, const Files& files);

  /// A file by its content, from the cache or else through `fetch`.
  Fd open(const Hash& content);

 private:
  struct KnownToolchain {
    std::shared_ptr<const Toolchain> toolchain;
    std::chrono::steady_clock::time_point found_at;
  };

  Options options_;
  Cache cache_;
  Languages languages_;
  std::mutex sandbox_mutex_, toolchains_mutex_, folders_mutex_;
  std::unique_ptr<sandbox::Sandbox> sandbox_;
  std::map<std::string, KnownToolchain> toolchains_;
  mutable std::mutex installed_mutex_;
  mutable Strings installed_;
  mutable std::chrono::steady_clock::time_point installed_valid_until_;
  SelfTests self_tests_;
  KeyLocks steps_under_way_;
  // These have folders in the sandbox, so they must be destroyed before it.
  Preludes preludes_;
  std::optional<sandbox::Folder> locales_;
  std::map<Path, sandbox::Folder> copies_for_guests_;
};

}  // namespace judge
