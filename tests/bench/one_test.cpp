// The cost of a single test, and of comparing a large output.

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>

#include "judge/grading/compare.hpp"
#include "judge/grading/solution.hpp"
#include "tests/bench/shell.hpp"
#include "tests/support/problems.hpp"

namespace judge::test {
namespace {

/// The baseline, and so the cheapest way to start a program that the system has.
void spawn_and_wait(Strings words) {
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  pid_t child = 0;
  int status = 0;
  require(::posix_spawnp(&child, argv[0], nullptr, nullptr, argv.data(), environ) == 0 &&
              ::waitpid(child, &status, 0) == child && status == 0,
          words[0] + " failed");
}

double milliseconds_each(const std::function<void()>& work) {
  constexpr int kRuns = 200;
  return 1000.0 / kRuns * seconds_of([&] {
           for (int i = 0; i < kRuns; ++i) work();
         });
}

void empty_test() {
  const Site site{{{"empty.c", "int main() {}"}}};
  shell(site, "gcc -O2 -static empty.c -o program");
  const auto revision =
      prepared({{"problem.yaml", "limits: {time: 1s, memory: 64MB}"}, {"tests/1.in", "1\n"}, {"tests/1.ans", ""}});
  Solution solution{{.judgehost = shared_judgehost(),
                     .revision = *revision,
                     .language = "c",
                     .files = {{"empty.c", "int main() {}"}}}};
  require(!solution.compile(), "the empty program does not compile");

  // The two take turns, since the machine's speed drifts.
  const auto against = [&](const Strings& command) {
    std::vector<std::pair<double, double>> rounds(9);
    for (auto& [ours, theirs] : rounds) {
      ours = milliseconds_each(
          [&] { require(solution.result_of(revision->tests[0]).verdict == Verdict::AC, "it is not AC"); });
      theirs = milliseconds_each([&] { spawn_and_wait(command); });
    }
    std::ranges::sort(rounds, {}, [](const auto& round) { return round.first / round.second; });
    return rounds[rounds.size() / 2];
  };
  const auto [ours, bare] = against({site / "program"});
  report_at_most("one test against a bare spawn", ours / bare, 2,
                 fmt::format("{:.2f} ms against {:.2f} ms", ours, bare));
  if (!has_isolate(site)) return;
  shell(site, "cp program $(isolate -b 900 --init)/box");
  const auto [again, boxed] = against(words_of("isolate -b 900 -s -t 1 -m 65536 --run ./program"));
  shell(site, "isolate -b 900 --cleanup");
  report_at_least("times as fast as isolate", boxed / again, 4,
                  fmt::format("{:.2f} ms against {:.2f} ms", again, boxed));
}

void large_output() {
  const Site site;
  shell(site, "seq 20000000 | head -c 100M >answer; cp answer output");
  const Fd answer = Fd::open(site / "answer", O_RDONLY);
  const Fd output = Fd::open(site / "output", O_RDONLY);
  const double before = megabytes_of(::getpid(), "VmHWM");
  const double theirs =
      median_of(9, [&] { return seconds_of([&] { spawn_and_wait({"cmp", site / "answer", site / "output"}); }); });
  for (const CompareBy by : {CompareBy::Lines, CompareBy::Exact, CompareBy::Tokens}) {
    const double ours = median_of(9, [&] {
      return seconds_of([&] { require(compare(answer, output, {by}).verdict == Verdict::AC, "the copies differ"); });
    });
    report_at_most("100 MB by " + name_of(by) + ", against cmp", ours / theirs, 3,
                   fmt::format("{:.0f} ms against {:.0f} ms", ours * 1000, theirs * 1000));
  }
  report_at_most("growth of the peak memory, MB", megabytes_of(::getpid(), "VmHWM") - before, 1, "");
}

const Benchmark kOneTest{"one-test", empty_test};
const Benchmark kCompare{"compare", large_output};

}  // namespace
}  // namespace judge::test
