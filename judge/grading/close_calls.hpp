// A program whose speed depends on memory takes longer beside others that share the processor's cache, on this machine
// or on the hardware below it. That only ever slows it. So a test that ends in time has passed, and one that ends
// somewhat late is run again with no other guest on the machine, until it ends in time or is clearly too slow.
#pragma once

#include <span>

#include "judge/model/units.hpp"
#include "sandbox/request.hpp"

namespace judge {

/// A run may go on past its limit for so long, which tells a program that is surely too slow from one that may not be.
constexpr sandbox::Micros with_room_for_load(sandbox::Micros limit) { return 2 * limit; }

/// Whether a run passed its time limit but ended within what it was `allowed`, or passed either limit while it had to
/// share its core.
bool load_may_have_decided(const sandbox::Report& run, const sandbox::Limits& limits, const sandbox::Limits& allowed);

/// Whether staff should know that a slower or faster machine could give another verdict.
bool is_close_to_limit(Millis time, Millis limit);

/// Whether to run a test once more, after it has taken these times, all over the limit. The first was beside others.
bool deserves_another_run(std::span<const Millis> times, Millis limit);

/// What slows a machine from outside comes and goes within seconds, so later runs are spread out.
Millis pause_after_runs(size_t count);

}  // namespace judge
