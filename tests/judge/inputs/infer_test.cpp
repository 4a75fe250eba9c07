#include "judge/inputs/infer.hpp"

#include <gmock/gmock.h>

#include "judge/inputs/answer_shape.hpp"
#include "judge/inputs/generate.hpp"
#include "judge/inputs/input_text.hpp"
#include "judge/inputs/notation.hpp"
#include "judge/inputs/rounding.hpp"
#include "judge/inputs/smaller.hpp"
#include "tests/judge/inputs/families.hpp"

namespace judge::inputs {
namespace {

std::string inferred_from(const Strings& tests, Reach reach = Reach::LikeTests) try {
  return infer_format({.size = tests.size(), .read = [&](size_t index) { return tests[index]; }}, reach);
} catch (const Unlearnable& error) {
  return std::string{"unlearnable: "} + error.what();
}

/// As far as it goes while `fails` holds.
std::string shrunk_within(const Format& format, std::string input,
                          const std::function<bool(const std::string&)>& fails) {
  const auto take = [&](const std::string& smaller) {
    const bool is_better = std::pair{smaller.size(), smaller} < std::pair{input.size(), input} &&
                           !misfit_of(format, smaller) && fails(smaller);
    if (is_better) input = smaller;
    return is_better;
  };
  for (bool has_shrunk = true; has_shrunk;) has_shrunk = offer_smaller(read_values(format, input), take);
  return input;
}

class FamilyOfProblems : public testing::TestWithParam<test::Family> {};
INSTANTIATE_TEST_SUITE_P(Each, FamilyOfProblems, testing::ValuesIn(test::families()),
                         [](const auto& family) { return family.param.name; });

TEST_P(FamilyOfProblems, HasAFormatThatFitsItsTestsAndGivesManyValidInputs) {
  for (const unsigned seed : {1U, 2U}) {
    const Strings tests = GetParam().tests(seed);
    const std::string notation = inferred_from(tests);
    ASSERT_THAT(notation, testing::HasSubstr("where"));
    const Format format = parse_format(notation);
    for (const std::string& test : tests) {
      ASSERT_TRUE(GetParam().accepts(test)) << test;
      EXPECT_EQ(misfit_of(format, test), std::nullopt) << notation;
    }
    std::set<std::string> inputs;
    for (int64_t attempt = 0; attempt < 300; ++attempt)
      if (const auto made = generate(format, attempt, 1 + (attempt % 8)).values) inputs.insert(text_of(*made));
    EXPECT_GT(inputs.size(), 40U) << notation;
    for (const std::string& input : inputs) ASSERT_TRUE(GetParam().accepts(input)) << notation << input;
  }
}

TEST_P(FamilyOfProblems, HasTestsThatShrinkToValidTinyInputs) {
  const Strings tests = GetParam().tests(3);
  const Format format = parse_format(inferred_from(tests));
  const std::string tiny = shrunk_within(format, tests[tests.size() - 3], [&](const std::string& input) {
    EXPECT_TRUE(GetParam().accepts(input)) << input;
    return true;
  });
  EXPECT_LE(tiny.size(), 40U) << tiny;
}

TEST(Shrinking, LowersCountsAndRenumbersIndicesToKeepTheCause) {
  const Format queries =
      parse_format("n q\na[n]\nrepeat q\n  x\nwhere\nn in 1..99\nq in 1..99\na in 0..999\nx in 1..n");
  const auto asks_for_large_member = [&](const std::string& input) {
    const Values values = read_values(queries, input);
    return std::ranges::any_of(values[3].numbers,
                               [&](Number place) { return values[2].numbers[static_cast<size_t>(place) - 1] >= 100; });
  };
  EXPECT_EQ(shrunk_within(queries, "7 3\n1 2 3 4 567 8 9\n2\n5\n7\n", asks_for_large_member), "1 1\n100\n1\n");

  const Format grid = parse_format("n m\nrepeat n\n  s\nwhere\nn in 1..9\nm in 1..9\ns in [.#]{1,9}\nlen(s) = m");
  EXPECT_EQ(
      shrunk_within(grid, "3 5\n.....\n..##.\n.....\n", [](const std::string& input) { return has(input, "##"); }),
      "1 2\n##\n");
}

TEST(Inference, SaysWhyItCannotLearn) {
  const std::vector<std::pair<Strings, const char*>> cases{
      {{"12:30\n", "23:59\n", "07:05\n"}, "mix digits and signs"},
      {{"3 4 +\n", "1 2 + 7 *\n", "5 1 2 + 4 * + 3 -\n"}, "sometimes numbers and sometimes words"},
      {{"año\n", "niño\n", "señor\n"}, "not ASCII"},
      {{"2\n5 6\n", "4\n1 2 3\n4\n", "7\n1 2\n3 4 5 6\n7\n", "10\n1 2 3\n4 5\n6 7 8 9\n1\n"}, "unlearnable"}};
  for (const auto& [tests, why] : cases) EXPECT_THAT(inferred_from(tests), testing::HasSubstr(why));
}

TEST(Inference, AFactOfTheSmallTestsGivesWayToALargeOne) {
  Strings tests{"1\n5\n", "2\n1 7\n", "4\n2 3 8 9\n", "100000\n"};
  for (int i = 0; i < 100'000; ++i) tests.back() += std::to_string(1 + (i / 2)) + " ";
  EXPECT_THAT(inferred_from(tests),
              testing::AllOf(testing::HasSubstr("sorted(a)"), testing::Not(testing::HasSubstr("increasing"))));
}

TEST(Inference, KeepsWellKnownPromises) {
  const std::vector<std::pair<Strings, const char*>> cases{
      {{"1\n100\n", "2\n40\n75\n", "3\n91\n55\n62\n"}, "x in 40..100\n"},
      {{"X0.\n...\n..X\n", "0X0\nX.X\n0X0\n", "XXX\n00.\n.0.\n"}, "repeat 3\n  s\n"},
      {{"a\nb\nc\n", "b\nb\na\nc\na\na\n", "c\nc\nc\na\nb\na\nb\nb\nc\n"}, "size(s) % 3 = 0"},
      {{"0\n", "17\n", "120345678901234567890123\n"}, "numeral("},
      {{"IV\n", "XLII\n", "MCMXC\n", "DCIII\n"}, "roman(s)"},
      {{"1900 2 28\n", "2000 2 29\n", "2023 12 31\n", "1999 1 1\n"}, "date(a, b, c)"},
      {{"3\n1 2 1\n", "4\n5 5 9 5\n", "7\n2 8 8 3 8 8 1\n", "1\n4\n"}, "2 * most_times(a) > size(a)"},
      {{"2\n3 1\n", "5\n1 2 3 4\n9\n", "9\n5 5 5 5\n6 6 6 6\n7\n"}, "a[n], 4 to a line\n"},
      {{"1\nAl Bo 5\n", "2\nCy 7\nDi Ed Fa 9\n", "3\nGil 1\nHal Io 2\nJo 12\n"}, "  s[] x\n"}};
  for (const auto& [tests, promise] : cases) EXPECT_THAT(inferred_from(tests), testing::HasSubstr(promise));
}

TEST(Inference, WordsAreListedOnlyIfTheyRecurOrAreOfTheCalendar) {
  EXPECT_THAT(inferred_from({"level\n", "racecar\n", "judge\n"}), testing::Not(testing::HasSubstr("racecar")));
  EXPECT_THAT(inferred_from({"May 1\n", "June 30\n", "March 12\n"}), testing::HasSubstr("s in {June, March, May}"));
}

TEST(Inference, ALoneSampleIsWidenedForPractice) {
  const Strings sample{"4\n2 3 5 9\n"};
  EXPECT_EQ(inferred_from(sample, Reach::WiderRanges), "n\na[n]\nwhere\n  n in 1..10\n  a in 1..10\n  increasing(a)\n");
  EXPECT_EQ(inferred_from(sample, Reach::FewFacts), "n\na[n]\nwhere\n  n in 1..10\n  a in 1..10\n");
}

TEST(AnswerShape, AllowsOnlyTheKindsOfAnswerThatTheTestsHave) {
  AnswerShape shape;
  for (const char* answer : {"YES 5\n", "NO\n", "YES 900\n"}) shape.add(answer);
  for (const char* like : {"yes 1\n", "NO\n", "YES 900 2\n"}) EXPECT_TRUE(shape.allows(like)) << like;
  for (const char* unlike : {"YES 0\n", "YES -1\n", "YES 901\n", "MAYBE\n", "YES nan\n", ""})
    EXPECT_FALSE(shape.allows(unlike)) << unlike;
}

TEST(Rounding, OnlyTheLastDecimalIsAMatterOfIt) {
  EXPECT_TRUE(differ_only_by_rounding("mean 0.13\n", "mean 0.12\n"));
  EXPECT_TRUE(differ_only_by_rounding("0.00", "-0.00"));
  for (const char* other : {"0.11", "0.1", "0.13 1", "0.13"})
    EXPECT_FALSE(differ_only_by_rounding("0.13", other)) << other;
  EXPECT_FALSE(differ_only_by_rounding("13", "12"));
}

}  // namespace
}  // namespace judge::inputs
