// What holds for every bundled problem.
#include "tests/reference/bundled_problem.hpp"

#include <gtest/gtest.h>

#include <set>

#include "tests/reference/plugin_folder.hpp"

namespace reference_test {
namespace {

struct EveryProblem : testing::TestWithParam<const char*> {
  BundledProblem problem{GetParam()};
};

TEST_P(EveryProblem, GeneratesValidInputsAtEverySize) {
  for (std::uint32_t size = JUDGE_MIN_SIZE; size <= JUDGE_MAX_SIZE; ++size)
    for (std::uint64_t seed = 0; seed < (size <= 10 ? 200 : 1); ++seed)
      ASSERT_EQ(problem.complaint_about(problem.generate(seed, size)), "") << "seed " << seed << ", size " << size;
}

TEST_P(EveryProblem, TheSeedAloneDecidesTheInput) {
  std::set<std::string> inputs;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    inputs.insert(problem.generate(seed, 20));
    EXPECT_TRUE(inputs.contains(problem.generate(seed, 20)));
  }
  EXPECT_EQ(inputs.size(), 20U);
}

TEST_P(EveryProblem, ShrinksToValidSmallerInputs) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const std::string input = problem.generate(seed, static_cast<std::uint32_t>(1 + seed / 3));
    for (const std::string& candidate : problem.shrink(input)) {
      ASSERT_EQ(problem.complaint_about(candidate), "") << candidate << "from\n" << input;
      ASSERT_LT(std::pair(candidate.size(), candidate), std::pair(input.size(), input));
    }
  }
}

TEST_P(EveryProblem, HasOnlyValidTests) {
  const auto tests = problem.tests();
  EXPECT_GT(tests.size(), 10U);
  for (const auto& [name, input] : tests) EXPECT_EQ(problem.complaint_about(input), "") << name;
}

TEST_P(EveryProblem, AgreesWithItsSampleAnswers) {
  const auto tests = problem.tests();
  for (const std::string name : {"sample-1", "sample-2"})
    EXPECT_EQ(problem.solve(tests.at(name)), contents_of(problem.folder() / "tests" / (name + ".ans")));
}

INSTANTIATE_TEST_SUITE_P(Bundled, EveryProblem, testing::Values("false-coin", "tic-tac-toe"));

}  // namespace
}  // namespace reference_test
