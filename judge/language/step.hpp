// One command of a build, in the sandbox and through the cache. Its folder has only the files that it names, so those
// decide all that it makes, and a class that shares them shares the result.
#pragma once

#include "judge/language/compiler_limits.hpp"
#include "judge/language/file_tree.hpp"

namespace judge {

/// What a program that may write files can add to its folder.
inline constexpr Bytes kSolutionScratch = 128 * kMiB;

/// A whole project, or a framework, takes longer to build than one source.
inline constexpr sandbox::Limits kStepLimits{.cpu = std::chrono::minutes{2},
                                             .wall = kCompilerLimits.wall,
                                             .idle = kCompilerLimits.idle,
                                             .memory = 2 * kGiB,
                                             .stack = kCompilerLimits.stack,
                                             .file_size = kCompilerLimits.file_size,
                                             .scratch = kCompilerLimits.scratch};

struct Step {
  std::shared_ptr<const Toolchain> toolchain;
  Strings argv;
  std::vector<StoredFile> files;
  Strings more_grants, more_environment;
  /// It may change its files, and all that it leaves is the result. Otherwise only the new files are.
  bool is_script = false;
  /// A standard header that the source starts with, to be read precompiled. It changes nothing but the speed.
  std::string prelude;
  sandbox::Limits limits = kStepLimits;
};

struct StepResult {
  bool succeeded = false;
  bool passed_limit = false;
  std::string output;  ///< All that it printed, or the limit that it passed.
  std::vector<StoredFile> files;
};

/// For a shell line that is no part of a build. It runs in `folder`, and has scratch space there.
sandbox::Request shell_request(Judgehost& judgehost, const std::string& line, const Path& folder, const Limits& limits);

/// Without files. Throws if the host made it fail; `kills_before` is from `sandbox::kills_for_memory`.
StepResult result_of_build(const sandbox::Request& request, const sandbox::Report& report, const std::string& printed,
                           int64_t kills_before);

/// Only a success is remembered. Throws if the host, and not the files, made it fail.
StepResult run_step(Judgehost& judgehost, const Step& step, const std::stop_token& stop);

/// The compiler of a language like C, with the options that all its compilations have. Throws a BrokenToolchain.
Strings compiler_command(Judgehost& judgehost, const std::shared_ptr<const Toolchain>& toolchain,
                         const std::stop_token& stop);

/// Lets a request create files in its folder, and makes that its home.
void give_scratch_space(sandbox::Request& request, Bytes size);

/// Lets it start processes, with all that the shell's toolchain has.
void give_shell(Judgehost& judgehost, sandbox::Request& request);

/// Without the folder's path, and without what the judge's own settings make programs say.
std::string in_guests_terms(std::string text, const Path& folder);

}  // namespace judge
