#pragma once

// Precompiled headers. Most of the time that g++ takes for a solution goes into a few standard headers. Those may be
// included in any order, so a *prelude* of some that the source starts with can go first and change nothing. A header
// that the source lacks is never added: it would hide a missing include, and its names could collide.
//
// The prelude depends on the source alone. Whether it has been precompiled yet decides only how fast it is read.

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

/// Includes the headers of the first group that has any among those that the source starts with. Empty if none has.
std::string prelude_for(std::string_view source, const Strings& groups);

/// Safe to use from any number of threads.
class Preludes {
 public:
  using Folder = std::shared_ptr<const sandbox::Folder>;
  /// Returns the precompiled header, unless the compiler refused.
  using Precompile = std::function<std::optional<Fd>()>;

  /// A folder with `kPreludeFile` in it. Precompiling costs three compilations, so it waits until a prelude is wanted
  /// for the second time, and other threads go on without it meanwhile.
  Folder stage(sandbox::Sandbox& sandbox, Cache& cache, const Hash& key, const std::string& text,
               const Precompile& precompile);

 private:
  struct StagedPrelude {
    Hash key;
    Folder folder;
  };

  std::optional<Fd> obtain(Cache& cache, const Hash& key, const Precompile& precompile);
  /// False if it has been claimed already.
  bool claim(const Hash& key);
  void release(const Hash& key);

  std::mutex mutex_;
  std::list<StagedPrelude> staged_;  ///< The last used first.
  std::set<Hash> claimed_;           ///< Being precompiled, or refused by the compiler.
};

}  // namespace judge
