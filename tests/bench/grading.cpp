// `judge grade` against what a teacher would do without it.

#include <fmt/format.h>

#include <thread>
#include "judge/worker/workers.hpp"
#include "tests/bench/shell.hpp"
#include "tests/bench/solutions.hpp"
#include "tests/support/problems.hpp"

namespace judge::test {
namespace {

constexpr size_t kTestsOfClass = 20;

// Grades the solution $1 with the judge's flags, and like the judge it stops at the first failed test.
constexpr const char* kPlainLoop = R"(
if [ -n "$ISOLATE" ]; then box=$(isolate -b $((900 + SLOT)) --init)/box; else box=out/$SLOT; mkdir -p $box; fi
flags='-O2 -DONLINE_JUDGE -fstack-clash-protection -pipe -static'
case $1 in
  *.c) gcc -std=gnu17 $flags $1 -lm -o $box/program ;;
  *) g++ -std=gnu++20 $flags $1 -o $box/program ;;
esac || exit 1
verdict=AC
for input in coins/tests/*.in; do
  if [ -n "$ISOLATE" ]; then isolate -b $((900 + SLOT)) -s -t 1 -m 65536 --run ./program; else $box/program; fi \
    <$input >$box/output
  cmp -s $box/output ${input%.in}.ans || { verdict=WA; break; }
done
[ -z "$ISOLATE" ] || isolate -b $((900 + SLOT)) --cleanup
echo $verdict
)";

/// Twenty of false coin's tests, in a problem that stops at the first failure.
Tree coins_problem() {
  Tree files{{"coins/problem.yaml",
              "limits: {time: 1s, memory: 64MB}\ngroups: [{name: all, points: 100, scoring: all, tests: ['*']}]\n"}};
  const Revision revision = prepare(shared_judgehost(), loaded(built_installation().problems() / "false-coin"), {});
  for (size_t i = 0; i < kTestsOfClass; ++i) {
    const Test& test = revision.tests[i * revision.tests.size() / kTestsOfClass];
    files[fmt::format("coins/tests/{:02}.in", i)] = read_all(shared_judgehost().open(test.input));
    files[fmt::format("coins/tests/{:02}.ans", i)] = read_all(shared_judgehost().open(test.answer));
  }
  return files;
}

class Classroom {
 public:
  void hand_in(const std::string& folder, unsigned from, unsigned to) const {
    for (unsigned number = from; number < to; ++number) {
      const File file = generated_solution(number);
      site.add({{folder + "/" + file.name, file.bytes}});
    }
  }

  [[nodiscard]] Launch launch() const { return {.environment = {{"JUDGE_CACHE", site.home() / "cache"}}}; }
  [[nodiscard]] Outcome judge(const Strings& arguments) const { return site.run(arguments, launch()); }

  struct Graded {
    double seconds = 0, megabytes = 0;
  };

  Graded grade(const std::string& folder, long size) const {
    Graded graded;
    Outcome outcome;
    graded.seconds = seconds_of([&] {
      Process command = site.start({"grade", folder, "--problem", "./coins"}, launch());
      for (; !command.has_ended(); std::this_thread::sleep_for(Millis{20}))
        graded.megabytes = std::max(graded.megabytes, megabytes_of(command.pid(), "VmHWM"));
      outcome = command.wait();
    });
    require_verdicts(words_of(outcome.out), size);
    return graded;
  }

  [[nodiscard]] double loop(const std::string& setting) const {
    return seconds_of([&] {
      require_verdicts(
          lines_of(shell(site, fmt::format("ls class/* | {} xargs -n 1 -P {} --process-slot-var=SLOT sh loop", setting,
                                           usable_cores()))),
          100);
    });
  }

  void keep_only_precompiled_headers() const {
    fs::remove_all(site.data());
    for (const Path& file : files_below(site.home() / "cache/files"))
      if (fs::file_size(file) < 5 * kMiB) fs::remove(file);
  }

  const Site site{coins_problem(), {{"loop", kPlainLoop}}};

 private:
  static void require_verdicts(const Strings& verdicts, long size) {
    require(std::ranges::count(verdicts, "AC") == size * 4 / 5 && std::ranges::count(verdicts, "WA") == size / 5,
            "the verdicts are not four right to one wrong: " + join(verdicts, " "));
  }
};

void report_speed_up(const std::string& what, double ours, double theirs, double target) {
  report_at_least(what, theirs / ours, target, fmt::format("{:.2f} s against {:.2f} s", ours, theirs));
}

void one_solution(const Classroom& room) {
  unsigned number = 1000;
  Strings figures;
  const double ratio = median_of(9, [&] {
    const File file = generated_solution(number += 2);
    room.site.add({{file.name, file.bytes}});
    const double ours =
        seconds_of([&] { require(room.judge({"submit", "coins", file.name}).status < 2, "submit failed"); });
    const double theirs = seconds_of([&] { shell(room.site, "g++ -std=gnu++20 -O2 -static " + file.name); });
    figures.push_back(fmt::format("{:.2f}/{:.2f}", ours, theirs));
    return ours / theirs;
  });
  report_at_most("one solution with <bits/stdc++.h>, against g++", ratio, 1.0 / 3, join(figures, " ") + " s");
}

void class_of_100() {
  const Classroom room;
  room.hand_in("class", 0, 100);
  const double cold = room.grade("class", 100).seconds;
  const double loop = room.loop("");
  room.keep_only_precompiled_headers();
  const double warm = room.grade("class", 100).seconds;
  report_speed_up("times as fast as the loop, with precompiled headers", warm, loop, 3);
  report_speed_up("times as fast as the loop, with empty caches", cold, loop, 2);
  if (has_isolate(room.site))
    report_speed_up("times as fast as the loop with isolate", warm, room.loop("ISOLATE=1"), 3);

  room.site.add({{"coins/tests/new.in", "3 1\n1 1 2\n=\n"}, {"coins/tests/new.ans", "3\n"}});
  const double rejudge = seconds_of([&] { require(room.judge({"rejudge"}).status == 0, "the rejudge failed"); });
  require(has(room.judge({"show", "2", "--json"}).out + room.judge({"show", "3", "--json"}).out,
              R"("name":"new","verdict":"AC")"),
          "the rejudge did not run the new test");
  report_speed_up("a rejudge for one new test, against grading", rejudge, warm, 20);
  one_solution(room);
}

void class_of_1000() {
  const Classroom room;
  room.hand_in("first", 2000, 2100);  // Leaves the precompiled headers.
  room.hand_in("small", 1000, 1100);
  room.hand_in("large", 0, 1000);
  room.hand_in("last", 1100, 1200);
  room.grade("first", 100);
  // Once before and once after, since the machine's speed drifts.
  auto small = room.grade("small", 100);
  const auto large = room.grade("large", 1000);
  small.seconds = (small.seconds + room.grade("last", 100).seconds) / 2;
  report_at_most("time for 1,000 submissions against 100", large.seconds / small.seconds, 11,
                 fmt::format("{:.1f} s against {:.1f} s", large.seconds, small.seconds));
  report_at_most("the judge's peak memory", large.megabytes / small.megabytes, 1.5,
                 fmt::format("{:.0f} MB against {:.0f} MB", large.megabytes, small.megabytes));
}

const Benchmark kClass{"class", class_of_100};
const Benchmark kThousand{"thousand", class_of_1000};

}  // namespace
}  // namespace judge::test
