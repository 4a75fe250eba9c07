#pragma once

// Precompiled headers. Most of the time that g++ takes for a solution goes into a few standard headers. Those may be
// included in any order, so a *prelude* of some that the source starts with can go first and change nothing. A header
// that the source lacks is never added: it would hide a missing include, and its names could collide.
//
// The prelude depends on the source alone. How much of it has been precompiled decides only how fast it is read.

#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <set>

#include "judge/files/cache.hpp"
#include "judge/model/text.hpp"
#include "sandbox/sandbox.hpp"

namespace judge {

inline constexpr const char* kPreludeFile = "prelude.h";
inline constexpr const char* kInstantiatePragma = "#pragma judge instantiate\n";  ///< See drivers/gcc_plugin.cpp.

/// Those that the source starts with, of the first group that has any, in the group's order.
Strings headers_of_prelude(std::string_view source, const Strings& groups);

/// The texts that include the first of the headers, the first two, and so on.
Strings preludes_of(const Strings& headers, bool with_pragma);

/// Safe to use from any number of threads.
class Preludes {
 public:
  using Folder = std::shared_ptr<const sandbox::Folder>;
  /// Returns the precompiled header, unless the compiler refused.
  using Precompile = std::function<std::optional<Fd>(const std::string& text)>;

  struct Staged {
    Folder folder;     ///< With `kPreludeFile` in it.
    size_t index = 0;  ///< Of the text that it has.
  };

  /// The longest of the texts that is precompiled, or else the first. `command` stands for the compiler and its flags.
  /// Precompiling costs three compilations and tens of megabytes. So it waits until the first text, which saves most,
  /// is wanted for the second time, and the last for the eighth. Other threads go on without it meanwhile.
  Staged stage(sandbox::Sandbox& sandbox, Cache& cache, const Hash& command, const Strings& texts,
               const Precompile& precompile);

 private:
  struct StagedPrelude {
    Hash key;
    Folder folder;
  };

  /// Null if it is not precompiled.
  Folder find(sandbox::Sandbox& sandbox, Cache& cache, const Hash& key, const std::string& text);
  void make(Cache& cache, const Hash& key, const std::string& text, const Precompile& precompile);
  /// False if it has been claimed already.
  bool claim(const Hash& key);
  void release(const Hash& key);

  std::mutex mutex_;
  std::list<StagedPrelude> staged_;  ///< The last used first.
  std::set<Hash> claimed_;           ///< Being precompiled, or refused by the compiler.
};

}  // namespace judge
