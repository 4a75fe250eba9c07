// Whether a program near its time limit gets one verdict, alone and beside busy neighbours.

#include <fmt/format.h>

#include <future>
#include <list>

#include "judge/worker/workers.hpp"
#include "tests/bench/shell.hpp"

namespace judge::test {
namespace {

constexpr int kRepeats = 100;
constexpr double kLimitMs = 200;

struct Workload {
  std::string name;
  int cell_bits;  ///< It adds to random cells of a table with 2 to that power. With 0, it only computes.
};

/// Does a fixed amount of work, whatever the clock says.
std::string program_with(const Workload& kind, double steps) {
  const std::string step =
      kind.cell_bits == 0 ? "x = x * 6364136223846793005u + (x >> 29) + 1"
                          : fmt::format("x = x * 6364136223846793005u + 1, cells[x >> {}] += x", 64 - kind.cell_bits);
  return fmt::format(
      "unsigned long cells[1 << 22];\nint main() {{\n  unsigned long x = 1;\n"
      "  for (long i = 0; i < {:.0f}; ++i) {};\n  return x + cells[5] == 7;\n}}\n",
      steps, step);
}

/// The number of steps that take this long alone.
double steps_for(const Site& site, const Workload& kind, double milliseconds) {
  double steps = 1e7;
  for (int round = 0; round < 5; ++round) {
    site.add({{"trial.c", program_with(kind, steps)}});
    steps *= milliseconds / median_of(7, [&] {
               return site.json({"submit", "./roomy", "trial.c", "--jobs", "1"}).at("time_ms").to_number<double>();
             });
  }
  return steps;
}

/// Each of the judges has a course of its own, and its share of the copies. Returns their verdicts and times.
Strings grade_copies(const Site& site, const std::string& source, int judges, size_t jobs) {
  const TempDir folder;
  for (int i = 0; i < kRepeats / judges; ++i) folder.add({{fmt::format("class/s{}.c", i), source}});
  const auto grade = [&](int course) {
    return site.json({"grade", folder / "class", "--problem", "./tight", "--jobs", std::to_string(jobs), "--data",
                      folder / fmt::format("course-{}", course)});
  };
  std::list<std::future<Json>> batches;
  for (int course = 0; course < judges; ++course) batches.push_back(std::async(std::launch::async, grade, course));
  Strings rows;
  for (auto& batch : batches) append(rows, rows_of(batch.get().at("submissions"), {"time_ms", "verdict"}));
  return rows;
}

void report_right_verdicts(const std::string& what, Strings rows, const std::string& right) {
  std::ranges::sort(rows, natural_less);
  const auto count = std::ranges::count_if(rows, [&](const std::string& row) { return row.ends_with(right); });
  report_at_least(what, static_cast<double>(count), kRepeats,
                  fmt::format("{} to {} ms", words_of(rows.front()).front(), words_of(rows.back()).front()));
}

void near_the_limit() {
  const Site site;
  for (const auto& [problem, limit] : std::map<std::string, double>{{"roomy", 10'000}, {"tight", kLimitMs}})
    site.add({{problem + "/problem.yaml", fmt::format("limits: {{time: {}ms, memory: 64MB}}", limit)},
              {problem + "/tests/1.in", ""},
              {problem + "/tests/1.ans", ""}});

  for (const Workload& kind : {Workload{"arithmetic", 0}, Workload{"8 MB table", 20}, Workload{"32 MB table", 22}})
    for (const int percent : {70, 130}) {
      const std::string source = program_with(kind, steps_for(site, kind, kLimitMs * percent / 100));
      const std::string what = fmt::format("{} at {}%, ", kind.name, percent);
      const std::string right = percent < 100 ? "AC" : "TLE";
      report_right_verdicts(what + "on one core", grade_copies(site, source, 1, 1), right);
      report_right_verdicts(what + "on all cores", grade_copies(site, source, 1, usable_cores()), right);
      report_right_verdicts(what + "by two judges at once", grade_copies(site, source, 2, usable_cores()), right);
    }
}

const Benchmark kLoad{"load", near_the_limit};

}  // namespace
}  // namespace judge::test
