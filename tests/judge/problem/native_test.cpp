#include "judge/problem/problem.hpp"
#include "tests/support/problems.hpp"

namespace judge::test {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Problem, EachMistakeIsReportedWithItsLineAndRemedy) {
  const Tree mistakes{
      {"refrence: a.cpp", "problem.yaml:3: unknown key `refrence`; did you mean `reference`?"},
      {"title: Again", "problem.yaml:3: `title` is given twice"},
      {"compare: token", "problem.yaml:3: `compare` cannot be `token`; did you mean `tokens`?"},
      {"compare: {by: lines, tolerance: 0.1}", "need `by: tokens`"},
      {"reference: missing.cpp", "problem.yaml:3: there is no file `missing.cpp`"},
      {"reference: {plugin: false_coin}", "did you mean `false-coin`?"},
      {"languages: [pyton]", "problem.yaml:3: unknown language `pyton`; did you mean `python`?"},
      {"groups:\n  - {name: a, points: 5, tests: [2]}", "test `3` is in no group"},
      {"groups:\n  - {name: a, points: 5, tests: [large*]}", "problem.yaml:4: no test is named `large*`"},
      {"groups:\n  - {name: a, points: many, tests: ['*']}", "`points` must be a number"},
      {"generate: [{name: r, seeds: 1-3}]", "nothing can generate these tests"},
      {"generate: [{name: r, seeds: 1-99999999999}]", "at most 10000 tests"},
      {"groups: &a [{name: x, groups: *a}]", "nested more than"},
      {"samples: [a\nfiles: b", "not valid YAML"}};
  for (const auto& [yaml, message] : mistakes) {
    const TempDir folder{sum_problem(yaml)};
    EXPECT_THAT(refusal_of([&] { loaded(folder.path()); }), HasSubstr(message));
  }
}

TEST(Problem, OneWithoutLimitsTestsOrAnswersIsRefused) {
  const std::string limits = "limits: {time: 1s, memory: 64MB}";
  const std::vector<std::pair<Tree, std::string>> cases{
      {{{"problem.yaml", ""}}, "`limits` is missing"},
      {{{"problem.yaml", "limits:\n  time: 1000\n  memory: 64MB"}},
       "problem.yaml:2: `time` must be a time with its unit"},
      {{{"problem.yaml", limits}}, "has no tests"},
      {{{"problem.yaml", limits}, {"tests/1.in", ""}}, "test `1` has no answer"},
      {{{"problem.yaml", limits}, {"tests/1.ans", ""}}, "1.ans has no input"}};
  for (const auto& [files, message] : cases) {
    const TempDir folder{files};
    EXPECT_THAT(refusal_of([&] { loaded(folder.path()); }), HasSubstr(message));
  }
}

TEST(Problem, SamplesComeFirstAndOtherLanguagesInheritWhatTheyDoNotState) {
  const TempDir folder{sum_problem()};
  folder.add({{"problem.yaml",
               "\xEF\xBB\xBFlimits:\r\n  time:\u00A0"
               "1000MS\r\n  memory: 65536KB\r\n  other_languages: {time: 3 s}\r\n"},
              {"tests/10.IN", ""},
              {"tests/10.out", ""}});
  const Problem problem = loaded(folder.path());
  Strings names;
  for (const TestSource& test : problem.tests) names.push_back(test.name + (test.sample ? "!" : ""));
  EXPECT_THAT(names, ElementsAre("sample!", "2", "3", "10"));
  EXPECT_EQ(problem.rules.other_languages->time, 3s);
  EXPECT_EQ(problem.rules.other_languages->memory, 64 * kMiB);
}

}  // namespace judge::test
