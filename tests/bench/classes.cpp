// `judge grade` on the kinds of class that teachers have, against what a teacher would do without it.

#include <fmt/format.h>

#include "judge/worker/workers.hpp"
#include "tests/bench/shell.hpp"
#include "tests/bench/solutions.hpp"
#include "tests/support/problems.hpp"

namespace judge::test {
namespace {

constexpr size_t kTestsOfClass = 30;
constexpr int kClassesGraded = 6;  // The caches are empty for the first, and count as warm for the last.

// Grades the solution $1 with the judge's flags, and like the judge it stops at the first failed test.
constexpr const char* kPlainLoop = R"(
PATH=/usr/bin:$PATH
if [ -n "$ISOLATE" ]; then box=$(isolate -b $((900 + SLOT)) --init)/box; else box=out/$SLOT; mkdir -p $box; fi
flags='-O2 -DONLINE_JUDGE -fstack-clash-protection -pipe -static'
run=$box/program
[ -z "$ISOLATE" ] || run="isolate -b $((900 + SLOT)) -s -t 1 -m 65536 --run ./program"
case $1 in
  *.c) gcc -std=gnu17 $flags $1 -lm -o $box/program ;;
  *.cpp) g++ -std=gnu++20 $flags $1 -o $box/program ;;
  *.py) run="python3 $1" ;;
  *) run="java -cp $box Main" && javac -d $box $1/Main.java ;;
esac 2>/dev/null || { echo CE; exit; }
verdict=AC
for input in coins/tests/*.in; do
  $run <$input >$box/output
  cmp -s $box/output ${input%.in}.ans || { verdict=WA; break; }
done
[ -z "$ISOLATE" ] || isolate -b $((900 + SLOT)) --cleanup
echo $verdict
)";

/// The smallest of false coin's tests, in a problem that stops at the first failure.
Tree coins_problem() {
  Tree files{{"coins/problem.yaml",
              "limits: {time: 1s, memory: 256MB}\ngroups: [{name: all, points: 100, scoring: all, tests: ['*']}]\n"}};
  Judgehost& judgehost = shared_judgehost();
  std::vector<Test> tests = prepare(judgehost, loaded(built_installation().problems() / "false-coin"), {}).tests;
  std::ranges::stable_sort(tests, {}, [&](const Test& test) { return size_of(judgehost.open(test.input)); });
  for (size_t i = 0; i < kTestsOfClass; ++i) {
    files[fmt::format("coins/tests/{:02}.in", i)] = read_all(judgehost.open(tests.at(i).input));
    files[fmt::format("coins/tests/{:02}.ans", i)] = read_all(judgehost.open(tests.at(i).answer));
  }
  return files;
}

struct KindOfClass {
  File (*solution)(unsigned number);
  unsigned size;
  bool has_slips = false;
};

class Classroom {
 public:
  explicit Classroom(KindOfClass kind) : kind_{kind} {}

  [[nodiscard]] Outcome judge(const Strings& arguments) const {
    return site.run(arguments, {.environment = {{"JUDGE_CACHE", site.home() / "cache"}}});
  }

  /// Each class has sources of its own. Returns the seconds that the judge takes for it.
  double grade_next_class() {
    first_ += kind_.size;
    for (unsigned number = first_; number < first_ + kind_.size; ++number) {
      const File file = kind_.solution(number);
      site.add({{folder() + "/" + file.name, file.bytes}});
    }
    return seconds_of([&] { require_verdicts(judge({"grade", folder(), "--problem", "./coins"}).out); });
  }

  /// On the class that was graded last.
  [[nodiscard]] double loop(const std::string& setting = "") const {
    const std::string script = fmt::format("ls -d {}/* | {} xargs -n 1 -P {} --process-slot-var=SLOT sh loop", folder(),
                                           setting, usable_cores());
    return seconds_of([&] { require_verdicts(shell(site, script)); });
  }

  const Site site{coins_problem(), {{"loop", kPlainLoop}}};

 private:
  [[nodiscard]] std::string folder() const { return fmt::format("class-{}", first_); }

  void require_verdicts(const std::string& printed) const {
    std::map<std::string, long> wanted;
    for (unsigned number = first_; number < first_ + kind_.size; ++number) {
      if (kind_.has_slips && has_slip(number))
        ++wanted["CE"];
      else
        ++wanted[is_wrong_solution(number) ? "WA" : "AC"];
    }
    for (const auto& [verdict, count] : wanted)
      require(std::ranges::count(words_of(printed), verdict) == count,
              fmt::format("there are not {} times {} in: {}", count, verdict, printed));
  }

  KindOfClass kind_;
  unsigned first_ = 0;  ///< The number of the last class's first solution.
};

void report_speed_up(const std::string& what, double ours, double theirs, double target) {
  report_at_least(what, theirs / ours, target, fmt::format("{:.2f} s against {:.2f} s", ours, theirs));
}

/// Returns the seconds that a class takes with warm caches.
double compare_with_loop(Classroom& room, double target) {
  const double cold = room.grade_next_class();
  report_speed_up("times as fast as the loop, with empty caches", cold, room.loop(), 1.5);
  for (int round = 2; round < kClassesGraded; ++round) room.grade_next_class();
  const double warm = room.grade_next_class();
  report_speed_up("times as fast as the loop, with warm caches", warm, room.loop(), target);
  return warm;
}

double seconds_to_compile(const Classroom& room, const File& file) {
  return seconds_of([&] { shell(room.site, "g++ -std=gnu++20 -O2 -static " + file.name); });
}

void one_new_solution(const Classroom& room) {
  unsigned number = 1000;
  Strings figures;
  const double ratio = median_of(9, [&] {
    const File file = generated_solution(number += 2);
    room.site.add({{file.name, file.bytes}});
    const double ours =
        seconds_of([&] { require(room.judge({"submit", "coins", file.name}).status < 2, "submit failed"); });
    const double theirs = seconds_to_compile(room, file);
    figures.push_back(fmt::format("{:.2f}/{:.2f}", ours, theirs));
    return ours / theirs;
  });
  report_at_most("one solution with <bits/stdc++.h>, against g++", ratio, 1.0 / 3, join(figures, " ") + " s");
}

void rejudge_one_test(const Classroom& room, double seconds_to_grade) {
  room.site.add({{"coins/tests/new.in", "3 1\n1 1 2\n=\n"}, {"coins/tests/new.ans", "3\n"}});
  const double rejudge = seconds_of([&] { require(room.judge({"rejudge"}).status == 0, "the rejudge failed"); });
  require(has(room.judge({"show", "2", "--json"}).out + room.judge({"show", "3", "--json"}).out,
              R"("name":"new","verdict":"AC")"),
          "the rejudge did not run the new test");
  report_speed_up("a rejudge for one new test, against grading", rejudge / kClassesGraded, seconds_to_grade, 20);
}

void first_year_class() {
  Classroom room{{.solution = first_year_solution, .size = 60, .has_slips = true}};
  compare_with_loop(room, 3);
}

void contest_class() {
  Classroom room{{.solution = generated_solution, .size = 60}};
  const double warm = compare_with_loop(room, 6);
  if (has_isolate(room.site))
    report_speed_up("times as fast as the loop with isolate", warm, room.loop("ISOLATE=1"), 6);
  rejudge_one_test(room, warm);
  one_new_solution(room);
}

void python_class() {
  Classroom room{{.solution = python_solution, .size = 60}};
  compare_with_loop(room, 5);
}

void java_class() {
  Classroom room{{.solution = java_solution, .size = 30}};
  compare_with_loop(room, 2);
}

void unchanged_file() {
  const Classroom room{{}};
  const File file = first_year_solution(6);  // With <iostream>, <vector> and <algorithm>, and right.
  room.site.add({{file.name, file.bytes}});
  const auto test = [&] {
    require(room.judge({"test", file.name, "--tests", "coins/tests"}).status == 0, "the test failed");
  };
  test();
  const double ours = median_of(21, [&] { return seconds_of(test); });
  const double theirs = median_of(5, [&] { return seconds_to_compile(room, file); });
  report_at_most("`judge test` on an unchanged file, against g++", ours / theirs, 0.1,
                 fmt::format("{:.0f} ms against {:.0f} ms", ours * 1000, theirs * 1000));
}

const Benchmark kFirstYear{"first-year", first_year_class};
const Benchmark kClass{"class", contest_class};
const Benchmark kPython{"python", python_class};
const Benchmark kJava{"java", java_class};
const Benchmark kUnchanged{"unchanged", unchanged_file};

}  // namespace
}  // namespace judge::test
