#include "judge/feedback/counterexample_search.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/problems.hpp"

namespace judge::test {
namespace {

/// Each solution starts with a cache that has no generated input in it.
double cost_against_compiling(const Path& problem, const Path& source) {
  const TempDir folder;
  Judgehost::Options options = judgehost_options();
  options.cache = folder / "cache";
  Judgehost judgehost{options};
  const Revision revision = prepare(judgehost, loaded(problem), {});
  Solution solution{
      {.judgehost = judgehost, .revision = revision, .language = "cpp", .files = {{"a.cpp", read_file(source, kMiB)}}}};
  require(!solution.compile(), source.string() + " does not compile");
  const double hunting = seconds_of([&] { search_for_counterexample(judgehost, revision, solution, {}, {}); });
  const double compiling = seconds_of([&] {
    require(
        Process({"/usr/bin/g++", "-std=gnu++20", "-O2", source}, folder.path(), {.environment = {{"PATH", "/usr/bin"}}})
                .wait()
                .status == 0,
        "g++ failed");
  });
  return hunting / compiling;
}

void counterexample_cost() {
  std::vector<double> ratios;
  for (const Path& problem : entries_of(built_installation().problems()))
    for (const Path& source : entries_of(problem / "submissions/WA"))
      if (source.extension() == ".cpp") ratios.push_back(cost_against_compiling(problem, source));
  std::ranges::sort(ratios);
  report_at_most("the median C++ counterexample against compiling", ratios[ratios.size() / 2], 1,
                 fmt::format("{} solutions, from {:.2f} to {:.2f}", ratios.size(), ratios.front(), ratios.back()));
}

const Benchmark kCounterexample{"counterexample", counterexample_cost};

}  // namespace
}  // namespace judge::test
