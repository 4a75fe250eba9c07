#pragma once

#include "tests/bench/bench.hpp"
#include "tests/end_to_end/harness.hpp"

namespace judge::test {

/// Runs a script with bash, in the site's working folder and with the user's PATH. Returns what it prints.
inline std::string shell(const Site& site, const std::string& script) {
  const char* path = std::getenv("PATH");
  const Outcome outcome =
      Process{{"/bin/bash", "-c", script}, site / "", {.environment = {{"PATH", path ? path : "/usr/bin"}}}}.wait();
  require(outcome.status == 0, "a yardstick failed: " + outcome.err);
  return outcome.out;
}

inline bool has_isolate(const Site& site) { return !shell(site, "command -v isolate || true").empty(); }

}  // namespace judge::test
