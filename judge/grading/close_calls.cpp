#include "judge/grading/close_calls.hpp"

#include <algorithm>

#include "judge/language/executable.hpp"

namespace judge {

bool load_may_have_decided(const sandbox::Report& run, const sandbox::Limits& limits, const sandbox::Limits& allowed) {
  // Waiting for a core extends the wall limit, so a late kill shows that it had to wait.
  if (was_killed_while_starved(run, limits)) return true;
  if (run.cpu <= limits.cpu) return false;
  // Taking turns on a core empties its caches, which has made a program three times as slow.
  const bool shared_its_core = run.wall > run.cpu * 5 / 4;
  return run.cpu <= allowed.cpu || shared_its_core;
}

bool is_close_to_limit(Millis time, Millis limit) { return time * 100 >= limit * 80 && time * 100 <= limit * 150; }

bool deserves_another_run(std::span<const Millis> times, Millis limit) {
  constexpr size_t kMostRuns = 6;
  if (times.size() < 2) return true;
  if (times.size() >= kMostRuns) return false;
  const Millis excess = std::ranges::min(times) - limit;
  const auto [fastest, slowest] = std::ranges::minmax(times.size() > 2 ? times.subspan(1) : times);
  const bool is_within_reach = excess * 100 < limit * 15;
  const bool is_unsteady = excess < 2 * (slowest - fastest);
  return is_within_reach || is_unsteady;
}

Millis pause_after_runs(size_t count) { return count < 2 ? Millis{0} : Millis{125 << (count - 2)}; }

}  // namespace judge
