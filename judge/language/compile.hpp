// One compilation in the sandbox. `build` puts the cache and the toolchain's self-test around it.
#pragma once

#include "judge/language/build.hpp"

namespace judge {

struct Compiled {
  Build build;
  bool silent = false;        ///< It succeeded and printed nothing.
  bool fails_always = false;  ///< It was refused for a mistake in the source, so the refusal may be remembered.
  /// The compiler says that a part of it was killed or could not start. A source can make it say so too, with #error.
  bool complains_of_host = false;
};

/// Throws only for what the kernel or the sandbox reports, never for what the compiler prints.
Compiled compile(Judgehost& judgehost, const Recipe& recipe, const Readiness& readiness, const std::stop_token& stop);

/// Whether the toolchain's compiler loads drivers/gcc_plugin.cpp, and then knows its pragma.
bool takes_gcc_plugin(Judgehost& judgehost, const std::shared_ptr<const Toolchain>& toolchain,
                      const Readiness& readiness, const std::stop_token& stop);

/// A compiler that the host made fail exits just like one that found a mistake. This says how it did; empty if not.
std::string host_failure_in(const sandbox::Report& report, int64_t kills_before);

/// Throws if the host's disk is full. Call it once the compiler's folder is gone, since a disk that the compiler filled
/// itself is no failure of the host.
void require_scratch_room(Judgehost& judgehost);

/// Runs the language's `warm_up`, which no submission has a part in. It may compile the `probe`. Its files are
/// those that `warmed` names.
Build warm_up(Judgehost& judgehost, const Toolchain& toolchain, const Layout& probe, const std::stop_token& stop);

}  // namespace judge
