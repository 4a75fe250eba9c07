// What a compiler may use, and how its author is told that it needed more.
#pragma once

#include <string>

#include "judge/model/units.hpp"
#include "sandbox/request.hpp"

namespace judge {

/// A source is held to CPU time and idle time, which a busy host does not spend. The wall limit gives no verdict: it
/// only frees the slot of a compiler that the host has stalled.
inline constexpr sandbox::Limits kCompilerLimits{.cpu = std::chrono::seconds{30},
                                                 .wall = std::chrono::minutes{30},
                                                 .idle = std::chrono::seconds{10},
                                                 .memory = 1536 * kMiB,
                                                 .stack = 64 * kMiB,
                                                 .file_size = 128 * kMiB,
                                                 .scratch = 256 * kMiB};

/// The limit that the sandbox saw a run pass, in words that follow "the compiler". Empty if there is none.
std::string limit_passed(const sandbox::Report& run, const sandbox::Limits& limits);

/// The same for a limit at which the kernel refused a write, of which only the compiler's own words tell.
std::string limit_complained_of(const sandbox::Report& run, const std::string& words, const sandbox::Limits& limits,
                                const sandbox::Barriers& barriers);

}  // namespace judge
