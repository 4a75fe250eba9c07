#pragma once

#include <memory>

#include "judge/language/build.hpp"

namespace judge {

/// A built program, in a folder of its own where any number of guests can run it at once.
class Executable {
 public:
  Executable(Judgehost& judgehost, Recipe recipe, const Build& built);

  [[nodiscard]] const Recipe& recipe() const { return recipe_; }
  [[nodiscard]] const Path& folder() const { return folder_.path(); }

  /// What the build made, in the cache.
  [[nodiscard]] const std::vector<StoredFile>& files() const { return files_; }

  /// Puts its files into another folder, for a run that needs one of its own.
  void copy_to(const sandbox::Folder& folder) const;

  /// How to run it within `limits`. A language's allowance comes on top of the memory, unless `all_in`.
  [[nodiscard]] sandbox::Request request(const Limits& limits, bool all_in) const;

  /// If its language may write files, moves a request into a new folder with scratch space, which must outlive the run.
  [[nodiscard]] std::optional<sandbox::Folder> give_own_folder(sandbox::Request& request) const;

 private:
  Judgehost& judgehost_;
  Recipe recipe_;
  std::vector<StoredFile> files_;
  sandbox::Folder folder_;
  std::optional<Path> locales_;
};

/// As `Executable::request`, without a folder. A language that `allows_files` also needs scratch space in one.
sandbox::Request request_to_run(const Recipe& recipe, const Limits& limits, bool all_in = false);

/// The sandbox's limits for a program that has `limits`.
sandbox::Limits enforced(const Limits& limits);

/// Whether a run was killed at its wall limit after it had long waited for a core. Such waiting extends the limit, so
/// it shows as a kill that came late.
bool was_killed_while_starved(const sandbox::Report& run, const sandbox::Limits& limits);

}  // namespace judge
