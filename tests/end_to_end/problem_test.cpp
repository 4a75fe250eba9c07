#include "tests/end_to_end/common.hpp"

namespace judge::test {
namespace {

TEST(ProblemList, HasTheBundledProblemsAndThoseOfEachFolder) {
  const Site site{sum_problem("", "one/sum/"), sum_problem("", "two/plus/")};
  EXPECT_THAT(rows_of(site.json({"problem", "list", "--problems", "one", "--problems", "two"}).at("problems"), {"id"}),
              ElementsAre("false-coin", "plus", "sum", "tic-tac-toe"));
  EXPECT_THAT(squeezed_lines(site.run({"problem", "list", "--problems", "one"}).out), Contains("sum Sum 1 s, 64 MB 3"));
}

TEST(ProblemList, NamesABrokenProblemsMistakeAndGoesOn) {
  const Outcome outcome =
      Site{sum_problem("titel: x\n", "offered/sum/")}.run({"problem", "list", "--problems", "offered"});
  EXPECT_THAT(squeezed_lines(outcome.out), AllOf(Contains("sum broken"), Contains(StartsWith("tic-tac-toe "))));
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("problem.yaml:3"), HasSubstr("`title`")));
}

TEST(ProblemShow, PrintsTheStatementLimitsAndSamplesButNoOtherTest) {
  const Site site{sum_problem("", "sum/"), {{"sum/statement.md", "Add them.\n"}}};
  const std::string out = site.run({"problem", "show", "sum"}).out;
  EXPECT_THAT(squeezed_lines(out), IsSupersetOf({"Sum (sum)", "Limits: 1 s, 64 MB", "Add them.", "1 2", "3"}));
  EXPECT_THAT(out, Not(HasSubstr("4000000000")));
}

TEST(ProblemShow, SpeaksTheLanguageOfTheOptionOrTheLocale) {
  const Site site;
  const Launch chinese{.environment = {{"LANG", "zh_CN.UTF-8"}}};
  EXPECT_THAT(site.run({"problem", "show", "false-coin"}).out, StartsWith("False coin"));
  EXPECT_THAT(site.run({"problem", "show", "false-coin"}, chinese).out, StartsWith("假币"));
  EXPECT_THAT(site.run({"problem", "show", "false-coin", "--lang", "en"}, chinese).out, StartsWith("False coin"));
}

TEST(ProblemShow, AFolderOfProblemsComesBeforeTheBundledOnes) {
  const Site site{sum_problem("", "offered/false-coin/")};
  EXPECT_EQ(site.json({"problem", "show", "false-coin", "--problems", "offered"}).at("tests"), 3);
}

TEST(ProblemShow, ScratchFilesInAFolderOfItsNameDoNotHideAProblem) {
  const Site site{{{"false-coin/input.txt", "1"}, {"false-coin/output.txt", "1"}}};
  EXPECT_THAT(site.run({"problem", "show", "false-coin"}).out, StartsWith("False coin"));
  EXPECT_THAT(site.run({"problem", "show", "false-coin", "--problems", "."}).out, StartsWith("False coin"));
}

TEST(ProblemSolve, PrintsTheReferencesAnswer) {
  const Site site;
  EXPECT_EQ(site.run({"problem", "solve", "tic-tac-toe"}, {.input = "XXX\r\n00.\r\n...\r\n"}).out, "1 won\n");
  // Coins 2, 4 and 5 all fit.
  EXPECT_EQ(site.json({"problem", "solve", "false-coin"}, {.input = "5 2\n1 1 3\n=\n2 2 4 3 5\n>\n"}).at("answer"),
            "0\n");
}

TEST(ProblemSolve, RefusesBadInputAndAProblemWithoutAReference) {
  const Site site{sum_problem("", "sum/")};
  EXPECT_THAT(site.refusal({"problem", "solve", "tic-tac-toe"}, {.input = "junk\n"}), HasSubstr("line 1"));
  EXPECT_THAT(site.refusal({"problem", "solve", "sum"}), HasSubstr("no reference"));
}

class ProblemId : public testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(site.run({"submit", "./sum", "right.c"}).status, 0); }

  const Site site{sum_with_solutions(),
                  {{"other/sum/problem.yaml", "title: Other\nlimits: {time: 1s, memory: 64MB}\n"},
                   {"other/sum/tests/1.in", "1 1\n"},
                   {"other/sum/tests/1.ans", "0\n"}}};
};

TEST_F(ProblemId, ADifferentProblemTakesItOnlyWithReplace) {
  EXPECT_THAT(site.refusal({"submit", "other/sum", "right.c"}), HasSubstr("--replace"));
  EXPECT_EQ(site.json({"submit", "other/sum", "right.c", "--replace"}).at("verdict"), "WA");
  EXPECT_EQ(site.json({"show", "1"}).at("verdict"), "AC");
  EXPECT_THAT(site.refusal({"submit", "./sum", "right.c"}), HasSubstr("--replace"));
}

TEST_F(ProblemId, MovingTheFolderIsNoClash) {
  fs::create_directory(site / "moved");
  fs::rename(site / "sum", site / "moved/sum");
  EXPECT_EQ(site.json({"submit", "moved/sum", "right.c"}).at("verdict"), "AC");
}

TEST_F(ProblemId, StillWorksWhenTheFolderAndTheCacheAreGone) {
  fs::remove_all(site / "sum");
  EXPECT_EQ(site.json({"submit", "sum", "right.c"}, {.environment = {{"JUDGE_CACHE", site / "new"}}}).at("verdict"),
            "AC");
}

}  // namespace
}  // namespace judge::test
