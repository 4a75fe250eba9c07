// Compiling, in the sandbox and through the cache.
#pragma once

#include <stop_token>

#include "judge/language/compiler_limits.hpp"
#include "judge/language/judgehost.hpp"
#include "judge/language/layout.hpp"
#include "judge/model/revision.hpp"

namespace judge {

inline constexpr size_t kMaxCompilerMessage = 8 * kKiB;

/// All that decides what a compilation gives.
struct Recipe {
  std::shared_ptr<const Toolchain> toolchain;
  Layout layout;
  Strings flags;
  Strings library_path;     ///< Archives and folders among its files, in which the program finds classes or modules.
  bool diagnostic = false;  ///< Built with the language's checks, to find out why it fails.

  bool plain = false;                        ///< Without the prelude and the faster linker, which change no outcome.
  sandbox::Limits limits = kCompilerLimits;  ///< Not in the key: a refusal at a limit is never remembered.

  [[nodiscard]] Hash key() const;
};

struct Build {
  bool succeeded = false;
  std::string message;            ///< Why not, with files called what their author calls them.
  std::vector<StoredFile> files;  ///< What the program needs to run, in the cache.
};

/// A source's faults are in the result; an exception, such as a BrokenToolchain, is the judge's own failure.
Build build(Judgehost& judgehost, const Recipe& recipe, const std::stop_token& stop);

/// The files whose listing was noted under `key`, if the cache still has them all.
std::optional<std::vector<StoredFile>> recall_files(Judgehost& judgehost, const Hash& key);

/// Without what a runtime says of the sandbox at each start, which is none of the program's doing.
std::string without_runtime_notices(std::string errors);

/// Takes the scratch folder out of a tool's message, and gives files back their own names.
std::string in_authors_terms(std::string message, const Layout& layout, const Path& folder);

}  // namespace judge
