#include "tests/end_to_end/common.hpp"

namespace judge::test {
namespace {

TEST(Packages, AFolderOfTestsNeedsItsLimitsOnce) {
  const Site site{{{"right.c", kRightSum},
                   {"sum/10.in", "1 1\n"},
                   {"sum/10.out", "2\n"},
                   {"sum/2.IN", "1 2\r\n"},
                   {"sum/2.ANS", "3\r\n"}}};
  EXPECT_THAT(site.refusal({"submit", "sum", "right.c"}), HasSubstr("--time 1s --memory 256MB"));
  EXPECT_THAT(rows_of(site.json({"submit", "sum", "right.c", "--time", "2s", "--memory", "64MB"}).at("tests"),
                      {"name", "verdict"}),
              ElementsAre("2 AC", "10 AC"));
  EXPECT_EQ(row_of(site.json({"rejudge", "--force"}), {"done", "changes"}), "1 []");
}

TEST(Packages, VerifyHoldsExamplesToTheirFoldersAndSkipsOtherLanguages) {
  const Site site{
      {{"sum/problem.yaml", "name: Sum"},
       {"sum/domjudge-problem.ini", "timelimit = '2.5'\n"},
       {"sum/data/secret/1.in", "4000000000 1\n"},
       {"sum/data/secret/1.ans", "4000000001\n"},
       {"sum/submissions/accepted/a.c", kRightSum},
       {"sum/submissions/accepted/b.ml", ""},
       {"sum/submissions/other/e.c", "// @EXPECTED_RESULTS@: TIMELIMIT, RUN-ERROR\nint main() { return 1; }"},
       {"sum/submissions/time_limit_exceeded/d.c", kRightSum},
       {"sum/submissions/wrong_answer/c/main.c", kOverflowingSum}}};
  const Json report = site.json({"problem", "verify", "sum"});
  EXPECT_EQ(row_of(report, {"ok", "time_limit_ms"}), "false 2500");
  EXPECT_THAT(rows_of(report.at("submissions"), {"path", "verdict", "ok"}),
              ElementsAre("accepted/a.c AC true", "accepted/b.ml null false", "other/e.c RE true",
                          "time_limit_exceeded/d.c AC false", "wrong_answer/c WA true"));
  EXPECT_THAT(keys_of(report.at("submissions").at(1)), Contains("skipped"));
}

}  // namespace
}  // namespace judge::test
