// Every example submission earns the verdict that its folder is named after.
#include "tests/end_to_end/common.hpp"

namespace judge::test {
namespace {

void expect_sound(const std::string& problem) {
  const Json report = Site{}.json({"problem", "verify", problem});
  EXPECT_EQ(row_of(report, {"ok", "errors"}), "true []");
  EXPECT_THAT(rows_of(report.at("submissions"), {"ok"}), AllOf(Not(IsEmpty()), Each("true")));
}

TEST(Examples, ProgramsThatAreEasyToMisjudgeEarnTheirVerdicts) {
  expect_sound(JUDGE_SOURCE_DIR "/tests/end_to_end/cases/sum");
}
TEST(Examples, FalseCoinIsSound) { expect_sound("false-coin"); }
TEST(Examples, TicTacToeIsSound) { expect_sound("tic-tac-toe"); }

TEST(Examples, NoRightSolutionHasACounterexample) {
  for (const Path& problem : entries_of(built_installation().problems()))
    for (const Path& file : entries_of(problem / "submissions/AC"))
      EXPECT_EQ(Site{}
                    .run({"stress", problem.filename(), file, "--inputs", file.extension() == ".java" ? "15" : "60"})
                    .status,
                0)
          << file;
}

TEST(Examples, TheExampleClassIsGradedWithNothingSkipped) {
  const Outcome outcome = Site{}.run({"grade", JUDGE_SOURCE_DIR "/examples/class"});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(squeezed_lines(outcome.out),
              IsSupersetOf({"student false-coin tic-tac-toe total", "alice AC 100 AC 100 200", "emma - AC 100 100"}));
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("李明"), Not(HasSubstr("Skipped"))));
}

}  // namespace
}  // namespace judge::test
