#include "judge/grading/checker.hpp"

#include <csignal>

#include "tests/support/problems.hpp"

namespace judge::test {
namespace {

constexpr const char* kStdio = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n";

/// Asks for the sum of the test's two numbers. On a wrong one it says so, takes a moment, and only then rejects.
constexpr const char* kInteractor = R"(int main(int c, char** v) {
  long a, b, sum;
  fscanf(fopen(v[1], "r"), "%ld %ld", &a, &b);
  printf("%ld %ld\n", a, b);
  fflush(stdout);
  if (scanf("%ld", &sum) == 1 && sum == a + b) return 42;
  puts("-1");
  fflush(stdout);
  usleep(2000);
  return 43;
})";

std::shared_ptr<const Revision> interactive(const std::string& interactor, size_t tests = 1) {
  Tree files{{"problem.yaml", "limits: {time: 200ms, memory: 64MB}\ninteractor: talk.c\nprotocol: icpc"},
             {"talk.c", kStdio + interactor}};
  for (size_t i = 0; i < tests; ++i) files["tests/" + std::to_string(i) + ".in"] = "20 22\n";
  return prepared(files);
}

Judgement judged_c(const std::shared_ptr<const Revision>& revision, const std::string& body) {
  return judged(revision, {{"a.c", kStdio + ("int main() { long a, b; " + body + " }")}});
}

}  // namespace

TEST(Ruling, OnlyAClearAnswerIsAcOrWa) {
  using enum Verdict;
  struct Row {
    ProtocolKind kind;
    sandbox::Report report;
    Tree files;
    Verdict verdict;
    std::optional<double> fraction;
  };
  constexpr auto kIcpc = ProtocolKind::Icpc;
  constexpr auto kTestlib = ProtocolKind::Testlib;
  const std::vector<Row> rows{
      {kIcpc, {.exit_code = 42}, {}, AC},
      {kIcpc, {.exit_code = 43}, {}, WA},
      {kIcpc, {.exit_code = 0}, {}, JE},
      {kIcpc, {.exit_code = 42}, {{"score_multiplier.txt", "0.25\n"}}, AC, 0.25},
      {kIcpc, {.exit_code = 42}, {{"score_multiplier.txt", "2"}}, JE},
      {kIcpc, {.exit_code = 43}, {{"score.txt", "1"}}, JE},
      {kIcpc, {.exit_code = 42}, {{"nextpass.in", ""}}, JE},
      {kTestlib, {.errors = "ok 1 number"}, {}, AC},
      {kTestlib, {}, {}, JE},
      {kTestlib, {.exit_code = 1, .errors = "debug\nwrong answer 1st differs"}, {}, WA},
      {kTestlib, {.exit_code = 1, .errors = "Traceback (most recent call last):"}, {}, JE},
      {kTestlib, {.exit_code = 2, .errors = "wrong output format Unexpected end of file"}, {}, WA},
      {kTestlib, {.exit_code = 3, .errors = "FAIL bad answer"}, {}, JE},
      {kTestlib, {.exit_code = 7, .errors = "points 0.5 half"}, {}, WA, 0.5},
      {kTestlib, {.exit_code = 1, .errors = "partially correct (1) barely"}, {}, WA, 0.01},
      {kTestlib, {.signal = SIGSEGV, .errors = "ok"}, {}, JE},
      {kTestlib, {.signal = SIGKILL, .killed = sandbox::Kill::Wall, .errors = "ok"}, {}, JE}};
  for (const Row& row : rows) {
    const Ruling ruling = read_ruling({.report = row.report}, row.files, {row.kind, Scores::Optional});
    EXPECT_EQ(std::pair(ruling.verdict, ruling.fraction), std::pair(row.verdict, row.fraction)) << &row - rows.data();
  }
}

TEST(Checker, GetsItsFilesInItsProtocolsOrderAndGivesPartialScores) {
  const std::string testlib =
      "import sys\ni, o, a = (open(f).read().split() for f in sys.argv[1:4])\nassert len(i) == 2 and len(a[0]) in (1, "
      "10)\n"
      "print('ok' if o == a else 'points 0.4', file=sys.stderr)\nsys.exit(0 if o == a else 7)";
  EXPECT_EQ(
      judged(prepared(sum_problem("checker: c.py\nprotocol: testlib"), {{"c.py", testlib}}), {{"a.c", kOverflowingSum}})
          .score,
      80);
  const std::string icpc =
      "import sys\nif input().split() == open(sys.argv[2]).read().split(): sys.exit(42)\n"
      "open(sys.argv[3] + 'judgemessage.txt', 'w').write('for ' + open(sys.argv[1]).read())\nsys.exit(43)";
  EXPECT_EQ(judged(prepared(sum_problem("checker: c.py\nprotocol: icpc"), {{"c.py", icpc}}), {{"a.c", kOverflowingSum}})
                .tests.back()
                .message,
            "for 4000000000 1");
}

TEST(Checker, OneThatCrashesOrSaysNothingGivesJeWithoutAScore) {
  for (const char* checker : {"int main() { __builtin_trap(); }", "int main() {}"}) {
    const Judgement judgement =
        judged(prepared(sum_problem("checker: c.c\nprotocol: testlib"), {{"c.c", checker}}), {{"a.c", kRightSum}});
    EXPECT_EQ(judgement.verdict, Verdict::JE);
    EXPECT_FALSE(judgement.score);
  }
}

TEST(Interactor, ItsRejectionOutranksTheCrashOrTimeOutThatItCausesEveryTime) {
  const auto revision = interactive(kInteractor, 200);
  for (const std::string reaction : {"abort();", "for (;;);"}) {
    const Judgement judgement =
        judged_c(revision, R"(scanf("%ld %ld", &a, &b); puts("0"); fflush(stdout); scanf("%ld", &a); )" + reaction);
    EXPECT_EQ(std::ranges::count(judgement.tests, Verdict::WA, &TestResult::verdict), 200) << reaction;
  }
}

TEST(Interactor, ASolutionsOwnFailureIsItsVerdict) {
  const auto revision = interactive(kInteractor);
  const std::string right = R"(scanf("%ld %ld", &a, &b); printf("%ld\n", a + b); )";
  EXPECT_EQ(judged_c(revision, right).verdict, Verdict::AC);
  EXPECT_EQ(judged_c(revision, "").verdict, Verdict::WA);
  EXPECT_EQ(judged_c(revision, "abort();").verdict, Verdict::RE);
  EXPECT_EQ(judged_c(revision, right + "fflush(stdout); abort();").verdict, Verdict::RE);
  EXPECT_EQ(judged_c(revision, right + "getchar(); getchar();").verdict, Verdict::TLE);  // It never flushes.
  EXPECT_EQ(judged_c(revision, R"(if (!fopen("judge.in", "r")) return 1; puts("42");)").verdict, Verdict::RE);
}

TEST(Interactor, OneThatCrashesHangsOrSaysNothingGivesJe) {
  for (const std::string body : {"abort();", "pause();", ""})
    EXPECT_EQ(judged_c(interactive("int main() {" + body + "}"), "getchar();").verdict, Verdict::JE) << body;
}

TEST(NamedFiles, AreReadAndWrittenInsteadOfTheStandardStreams) {
  const auto revision = prepared(sum_problem("input_file: sum.in\noutput_file: sum.out"));
  const std::string sum = R"(scanf("%ld %ld", &a, &b); printf("%ld\n", a + b);)";
  EXPECT_EQ(judged_c(revision, R"(freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);)" + sum).verdict,
            Verdict::AC);
  EXPECT_EQ(judged_c(revision, R"(freopen("sum.in", "r", stdin);)" + sum).verdict, Verdict::WA);
}

TEST(Groups, OneIsNotRunUnlessThoseThatItNeedsPass) {
  const Judgement judgement = judged(
      prepared(
          sum_problem("groups: [{name: a, points: 30, tests: [3]}, {name: b, points: 70, tests: [2], needs: [a]}]")),
      {{"a.c", kOverflowingSum}});
  EXPECT_EQ(judgement.score, 0);
  EXPECT_EQ(judgement.tests.back().name, "2");
  EXPECT_FALSE(judgement.tests.back().verdict);
}

}  // namespace judge::test
