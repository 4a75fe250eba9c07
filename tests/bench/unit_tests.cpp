// A class on a suite of GoogleTest, against building and running each solution by hand.

#include <fmt/format.h>

#include "judge/worker/workers.hpp"
#include "tests/bench/shell.hpp"

namespace judge::test {
namespace {

constexpr int kStudents = 50;
constexpr int kCases = 20;

// The tests are not optimised, as the judge's are not.
constexpr const char* kBuildAndRun = R"(
flags="-std=gnu++20 -pipe -I$1 -Ibag"
g++ $flags -O0 -c bag/bag_test.cpp -o $SLOT-tests.o && g++ $flags -O2 -c $1/bag.cpp -o $SLOT-bag.o &&
  g++ $SLOT-tests.o $SLOT-bag.o -lgtest_main -lgtest -pthread -o $SLOT-tests || exit 1
if ./$SLOT-tests >/dev/null; then echo AC; else echo WA; fi
)";

std::string bag_header(const std::string& more_members) {
  return "#pragma once\n#include <vector>\nclass Bag {\n public:\n  void add(int value);\n  int count(int value) "
         "const;\n"
         "  std::vector<int> sorted() const;\n private:\n  std::vector<int> values_;\n" +
         more_members + "};\n";
}

/// Every fifth is wrong.
std::string bag_source(int student) {
  return fmt::format(R"(#include "bag.h"
#include <algorithm>
int student_{0} = {0};
void Bag::add(int value) {{ values_.push_back(value); }}
int Bag::count(int value) const {{ return std::count(values_.begin(), values_.end(), value) + {1}; }}
std::vector<int> Bag::sorted() const {{
  std::vector<int> all = values_;
  std::sort(all.begin(), all.end());
  return all;
}}
)",
                     student, student % 5 == 4 ? 1 : 0);
}

Tree bag_class(bool with_own_headers) {
  std::string tests = "#include <gtest/gtest.h>\n#include \"bag.h\"\n";
  for (int i = 1; i <= kCases; ++i)
    tests += fmt::format(R"(TEST(Bag, Case{0}) {{
  Bag bag;
  for (int value : {{{0}, 0, {0}}}) bag.add(value);
  EXPECT_EQ(bag.count({0}), 2);
  EXPECT_EQ(bag.sorted(), (std::vector<int>{{0, {0}, {0}}}));
}}
)",
                         i);
  Tree files{{"loop", kBuildAndRun},
             {"bag/problem.yaml",
              std::string{"unit_tests: {framework: gtest, files: [bag_test.cpp]}\nreference: solution/\n"} +
                  (with_own_headers ? "" : "files: [bag.h]\n")},
             {"bag/bag_test.cpp", tests},
             {with_own_headers ? "bag/solution/bag.h" : "bag/bag.h", bag_header("")},
             {"bag/solution/bag.cpp", bag_source(kStudents)}};
  for (int student = 0; student < kStudents; ++student) {
    files[fmt::format("class/s{}/bag.cpp", student)] = bag_source(student);
    if (with_own_headers)
      files[fmt::format("class/s{}/bag.h", student)] = bag_header(fmt::format("  int spare_{} = 0;\n", student));
  }
  return files;
}

void grade_bags(const std::string& what, bool with_own_headers, double target) {
  const Site site{bag_class(with_own_headers)};
  const auto require_verdicts = [](const std::string& printed) {
    const Strings words = words_of(printed);
    require(std::ranges::count(words, "AC") == kStudents * 4 / 5 && std::ranges::count(words, "WA") == kStudents / 5,
            "the verdicts are not four right to one wrong: " + printed);
  };
  const Launch with_empty_cache{.environment = {{"JUDGE_CACHE", site.home() / "cache"}}};
  const double ours =
      seconds_of([&] { require_verdicts(site.run({"grade", "class", "--problem", "./bag"}, with_empty_cache).out); });
  const double loop = seconds_of([&] {
    require_verdicts(
        shell(site, fmt::format("ls -d class/* | xargs -n 1 -P {} --process-slot-var=SLOT sh loop", usable_cores())));
  });
  report_at_least(what, loop / ours, target, fmt::format("{:.1f} s against {:.1f} s", ours, loop));
}

void unit_tests() {
  grade_bags("times as fast as the loop, with the teacher's header", /*with_own_headers=*/false, 3);
  grade_bags("times as fast as the loop, with a header of each student's", /*with_own_headers=*/true, 1);
}

const Benchmark kUnitTests{"unit-tests", unit_tests};

}  // namespace
}  // namespace judge::test
