// Whether a program near its time limit gets one verdict, alone and beside busy neighbours.

#include <fmt/format.h>

#include "judge/worker/workers.hpp"
#include "tests/bench/shell.hpp"

namespace judge::test {
namespace {

constexpr int kRepeats = 100;
constexpr double kLimitMs = 200;

/// Does a fixed amount of work, whatever the clock says.
std::string program_with(const std::string& kind, double steps) {
  const char* step = kind == "arithmetic" ? "x = x * 6364136223846793005u + (x >> 29) + 1"
                                          : "x = x * 6364136223846793005u + 1, cells[x >> 42] += x";
  return fmt::format(
      "unsigned long cells[1 << 22];\nint main() {{\n  unsigned long x = 1;\n"
      "  for (long i = 0; i < {:.0f}; ++i) {};\n  return x + cells[5] == 7;\n}}\n",
      steps, step);
}

/// The number of steps that take this long alone.
double steps_for(const Site& site, const std::string& kind, double milliseconds) {
  double steps = 1e7;
  for (int round = 0; round < 5; ++round) {
    site.add({{"trial.c", program_with(kind, steps)}});
    steps *= milliseconds / median_of(7, [&] {
               return site.json({"submit", "./roomy", "trial.c", "--jobs", "1"}).at("time_ms").to_number<double>();
             });
  }
  return steps;
}

void near_the_limit() {
  const Site site;
  for (const auto& [problem, limit] : std::map<std::string, double>{{"roomy", 10'000}, {"tight", kLimitMs}})
    site.add({{problem + "/problem.yaml", fmt::format("limits: {{time: {}ms, memory: 64MB}}", limit)},
              {problem + "/tests/1.in", ""},
              {problem + "/tests/1.ans", ""}});

  for (const std::string kind : {"arithmetic", "memory-bound"})
    for (const int percent : {70, 130}) {
      const std::string source = program_with(kind, steps_for(site, kind, kLimitMs * percent / 100));
      const std::string folder = fmt::format("{}-{}", kind, percent);
      for (int i = 0; i < kRepeats; ++i) site.add({{fmt::format("{}/s{}.c", folder, i), source}});
      for (const size_t jobs : {size_t{1}, usable_cores()}) {
        const Json batch = site.json({"grade", folder, "--problem", "./tight", "--jobs", std::to_string(jobs), "--name",
                                      fmt::format("{}-{}", folder, jobs)});
        Strings times = rows_of(batch.at("submissions"), {"time_ms"});
        std::ranges::sort(times, natural_less);
        const auto right =
            std::ranges::count(rows_of(batch.at("submissions"), {"verdict"}), percent < 100 ? "AC" : "TLE");
        report_at_least(fmt::format("{} at {}%, {}", kind, percent, jobs == 1 ? "alone" : "in a full batch"),
                        static_cast<double>(right), kRepeats, fmt::format("{} to {} ms", times.front(), times.back()));
      }
    }
}

const Benchmark kLoad{"load", near_the_limit};

}  // namespace
}  // namespace judge::test
