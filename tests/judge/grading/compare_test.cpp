#include "judge/grading/compare.hpp"

#include "tests/support/fixtures.hpp"
#include "tests/support/property.hpp"

namespace judge::test {
namespace {

Compared compared(std::string_view answer, std::string_view output, const Comparison& how = {}) {
  return compare(sandbox::Input{answer}.reader(), sandbox::Input{output}.reader(), how);
}

Strings significant_lines(const std::string& text) {
  Strings lines = split(text, '\n');
  for (std::string& line : lines) line.erase(line.find_last_not_of(" \t\r") + 1);
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

/// Two texts that differ by a few edits, so that near misses are common.
std::pair<std::string, std::string> close_texts() {
  const auto letter = rc::gen::elementOf(std::string{"aAb  \n\n\r\t"});
  const auto first = *rc::gen::container<std::string>(letter);
  std::string second = first;
  for (int edits = *rc::gen::inRange(0, 6); edits > 0; --edits)
    second.replace(*rc::gen::resize(100, rc::gen::inRange<size_t>(0, second.size() + 1)), *rc::gen::element(0U, 1U),
                   *rc::gen::element(0U, 1U), *letter);
  return {first, second};
}

}  // namespace

TEST(Compare, AgreesWithTheSimpleDefinitionOfEachMode) {
  for_all([] {
    const auto [a, b] = close_texts();
    const Verdict otherwise = words_of(a) == words_of(b) ? Verdict::PE : Verdict::WA;
    return compared(a, b).verdict == (significant_lines(a) == significant_lines(b) ? Verdict::AC : otherwise) &&
           compared(a, b, {CompareBy::Exact}).verdict == (a == b ? Verdict::AC : otherwise) &&
           (compared(a, b, {CompareBy::Tokens}).verdict == Verdict::AC) == (words_of(a) == words_of(b)) &&
           (compared(a, b, {CompareBy::Tokens, true}).verdict == Verdict::AC) ==
               (words_of(lower(a)) == words_of(lower(b)));
  });
}

TEST(Compare, ContainsFindsWholeWordsAndNumbersInOrder) {
  const Comparison how{.by = CompareBy::Contains};
  EXPECT_EQ(compared("5\nodd\n", "Number? It is 5.\r\nThat is   odd!", how).verdict, Verdict::AC);
  for (const char* output : {"15 odd", "-5 odd", "5.5 odd", "0.5 odd", "5 oddly", "odd 5", ""})
    EXPECT_EQ(compared("5\nodd\n", output, how).verdict, Verdict::WA) << output;
}

TEST(Compare, ARegularExpressionIsSearchedForAndNoOutputMakesThatAFailureOfTheJudge) {
  const Comparison how{.by = CompareBy::Regex};
  EXPECT_EQ(compared("^total:? +12$\n", "hello\r\ntotal 12\r\n", how).verdict, Verdict::AC);
  EXPECT_EQ(compared("^total:? +12$\n", "total 123\n", how).verdict, Verdict::WA);
  EXPECT_EQ(compared("(a+a+)+b\n", std::string(100'000, 'a'), how).verdict, Verdict::WA);
}

TEST(Compare, PromptsAreIgnoredAndNothingElse) {
  const Comparison how{.ignore_prompts = true};
  for (const char* output : {"Enter a: Enter b: 7\n", "How many?\n7\n", "Enter a number 7\n", "Enter 1 to 7\n7\n",
                             "Please enter two numbers\n> 7\n"})
    EXPECT_EQ(compared("7\n", output, how).verdict, Verdict::AC) << output;
  for (const char* output : {"Enter a: 8\n", "Enter a number 17\n", "6\n7\n", "Enter 7: \n"})
    EXPECT_EQ(compared("7\n", output, how).verdict, Verdict::WA) << output;
  EXPECT_EQ(compared("Sum: 7\n", "Enter a: Sum: 7\n", how).verdict, Verdict::AC);
  EXPECT_EQ(compared("Sum: 7\n", "Enter a: Product: 7\n", how).verdict, Verdict::WA);
}

TEST(Compare, NumbersPassWithinEitherTolerance) {
  const Comparison how{.by = CompareBy::Tokens, .absolute_tolerance = 0.01, .relative_tolerance = 0.001};
  for (const char* output : {"x 0.31 1000", "x .3 1e3", "x +0.29\n1001"})
    EXPECT_EQ(compared("x 0.30 1000", output, how).verdict, Verdict::AC) << output;
  for (const char* output :
       {"x 0.3101 1000", "x nan 1000", "x 0.3 inf", "x 0.3 1002", "X 0.3 1000", "x 0.3", "x 0.3x 1000", "x 0.3 1000 0"})
    EXPECT_EQ(compared("x 0.30 1000", output, how).verdict, Verdict::WA) << output;
}

TEST(Compare, ATokenMayLieAcrossTheEdgeOfTheBuffer) {
  const Comparison how{.by = CompareBy::Tokens, .absolute_tolerance = 0.01};
  for (size_t padding = (128 * kKiB) - 8; padding < (128 * kKiB) + 2; ++padding) {
    const std::string start(padding, ' ');
    EXPECT_EQ(compared(start + "12.3451", start + "12.3459", how).verdict, Verdict::AC);
    EXPECT_EQ(compared(start + "100.000", start + "1000.00", how).verdict, Verdict::WA);
  }
}

TEST(Compare, NamesTheFirstLineThatDiffers) {
  EXPECT_EQ(compared("1\n2\n3\n", "1 \n5\n4\n").difference, (Difference{2, "2", "5"}));
  EXPECT_EQ(compared("1\n2\n", "1\n").difference, (Difference{2, "2", {}}));
  EXPECT_EQ(compared("1\n2\n", "1").difference, (Difference{2, "2", {}}));
  EXPECT_EQ(compared("1\n", "1\n\nmore").difference, (Difference{3, {}, "more"}));
  EXPECT_EQ(compared("1 2\n", "1").difference, (Difference{1, "1 2", "1"}));
  EXPECT_EQ(compared("a\n", "\xFE\n").difference, (Difference{1, "a", "\\xFE"}));
  const std::string filler(1000, '.');
  EXPECT_THAT(*compared(filler + "x" + filler, filler + "y").difference->expected,
              testing::AllOf(testing::HasSubstr("x"), testing::SizeIs(testing::Lt(200U))));
}

}  // namespace judge::test
