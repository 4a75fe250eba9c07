#include "judge/files/encoding.hpp"
#include "tests/support/problems.hpp"

namespace judge::test {

using testing::HasSubstr;

TEST(Grade, TestsSavedOnWindowsReachTheSolutionClean) {
  const Tree windows{{"tests/2.in",
                      "\xEF\xBB\xBF"
                      "5 2\r\n"},
                     {"tests/3.in", encode("3 4\r\n", {"UTF-16LE", "\xFF\xFE"})},
                     {"tests/3.ans",
                      "\xEF\xBB\xBF"
                      "7\r\n"}};
  const Files strict{{"a.c",
                      "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); if (getchar() == 10) "
                      "printf(\"%d\\n\", a + b); }"}};
  EXPECT_EQ(judged(prepared(sum_problem("compare: exact"), windows), strict).verdict, Verdict::AC);
  EXPECT_EQ(judged(prepared(sum_problem("raw_tests: true"), windows), strict).verdict, Verdict::WA);
}

TEST(Grade, OrdinaryProgramsGenerateTestsAndAnswerThem) {
  const auto revision =
      prepared(sum_problem("reference: right.c\ngenerator: make.py\ngenerate: [{name: r, size: 7, seeds: [1, 3-4]}]"),
               {{"right.c", kRightSum}, {"make.py", "import sys\nprint(*sys.argv[1:])"}});
  ASSERT_EQ(revision->tests.size(), 6U);
  EXPECT_EQ(revision->tests.back().name, "r-4");
  EXPECT_EQ(read_all(shared_judgehost().open(revision->tests.back().answer)), "11\n");
}

TEST(Grade, APluginGivenAsSourceIsBuiltAndItsCrashIsAMessageToItsAuthor) {
  const std::string page = read_text(Path{JUDGE_SOURCE_DIR} / "docs/plugins.md", kMiB);
  const size_t start = page.find("```cpp\n") + 7;
  const std::string example = page.substr(start, page.find("```", start) - start);
  const Tree problem{
      {"problem.yaml",
       "limits: {time: 1s, memory: 64MB}\nreference: {plugin: solver.cpp}\ngenerate: [{name: r, seeds: 1}]"}};
  EXPECT_FALSE(
      read_all(shared_judgehost().open(prepared(problem, {{"solver.cpp", example}})->tests.at(0).answer)).empty());
  EXPECT_THAT(refusal_of([&] { prepared(problem, {{"solver.cpp", "int crash = (__builtin_trap(), 0);"}}); }),
              HasSubstr("the plugin ran into"));
}

TEST(Grade, ABrokenReferenceIsTheAuthorsMistake) {
  const Tree problem = sum_problem("reference: right.c");
  EXPECT_THAT(refusal_of([&] { prepared(problem, {{"tests/4.in", ""}, {"right.c", "oops"}}); }),
              HasSubstr("the reference does not compile:\nright.c:1"));
  EXPECT_THAT(refusal_of([&] { prepared(problem, {{"tests/4.in", ""}, {"right.c", "int main() { return 5; }"}}); }),
              HasSubstr("on test `4`, the reference ended with exit code 5"));
}

TEST(Grade, AProblemSuppliesDriversDataAndFlags) {
  const auto revision = prepared(sum_problem("files: [driver.c, driver.py, zero.txt]\nflags: {c: -DFORMAT=\"%ld\"}"),
                                 {{"driver.c",
                                   "#include <stdio.h>\nlong add(long, long);\nint main() { long a, b, z; "
                                   "fscanf(fopen(\"zero.txt\", \"r\"), FORMAT, &z);"
                                   " scanf(FORMAT FORMAT, &a, &b); printf(FORMAT, add(a, b) + z); }"},
                                  {"driver.py", "import solution\nprint(solution.add(*map(int, input().split())))"},
                                  {"zero.txt", "0"}});
  EXPECT_EQ(judged(revision, {{"mine.c", "long add(long a, long b) { return a + b; }"}}).verdict, Verdict::AC);
  EXPECT_EQ(judged(revision, {{"my work.py", "def add(a, b): return a + b"}}).verdict, Verdict::AC);
  EXPECT_EQ(judged(revision, {{"solution.py", "def add(a, b): return 0"}, {"driver.py", "print(3)"}}).score, 0);
}

TEST(Grade, RecursionWithLargeFramesIsMle) {
  const Files files{
      {"a.c",
       "int f(int n) { volatile char a[3 << 20]; a[0] = n; return f(n + 1) + a[0]; }\nint main() { return f(0); }"}};
  EXPECT_EQ(judged(prepared(sum_problem()), files).verdict, Verdict::MLE);
}

TEST(Grade, JavasHeapIsTheLimit) {
  const auto revision = prepared(sum_problem("groups: [{name: all, points: 1, tests: ['*']}]"));
  const auto with_array = [&](int megabytes) {
    return judged(
               revision,
               {{"x.java", "class A { public static void main(String[] x) throws Exception { byte[] all = new byte[" +
                               std::to_string(megabytes) +
                               " << 20]; String[] w = new String(System.in.readAllBytes()).trim().split(\" \");"
                               " System.out.println(Long.parseLong(w[0]) + Long.parseLong(w[1]) + all[9]); } }"}})
        .verdict;
  };
  EXPECT_EQ(with_array(52), Verdict::AC);
  EXPECT_EQ(with_array(70), Verdict::MLE);
}

TEST(Grade, ACodingCommentDoesNotGarbleADecodedSource) {
  const auto revision =
      prepared({{"problem.yaml", "limits: {time: 2s, memory: 64MB}"}, {"tests/1.in", ""}, {"tests/1.ans", "你好\n"}});
  EXPECT_EQ(judged(revision, {{"a.py", encode("# -*- coding: gbk -*-\r\nprint('你好')\r\n", {"GBK", ""})}}).verdict,
            Verdict::AC);
}

TEST(Grade, TheCompilersWordsAreBoundedAndUseTheStudentsFileName) {
  std::string source;
  for (int i = 0; i < 2000; ++i) source += "#error again\n";
  const Judgement judgement = judged(prepared(sum_problem()), {{"my try.c", source}});
  EXPECT_EQ(judgement.verdict, Verdict::CE);
  EXPECT_THAT(judgement.message, testing::StartsWith("my try.c:1:"));
  EXPECT_LE(judgement.message.size(), 8200U);
}

TEST(Grade, OnlyTestsThatChangedAreRunAgain) {
  const Files files{{"a.c", kRightSum}};
  std::vector<TestResult> earlier = judged(prepared(sum_problem()), files).tests;
  for (TestResult& test : earlier) test.time = Millis{777};  // Marks a result as reused.
  const auto reused = [&](const Tree& changes) {
    const Judgement again = grade(shared_judgehost(), {prepared(sum_problem(), changes), "c", files, earlier});
    return std::ranges::count(again.tests, Millis{777}, &TestResult::time);
  };
  EXPECT_EQ(reused({{"statement.md", "New words."}}), 3);
  EXPECT_EQ(reused({{"tests/2.ans", "8\n"}}), 2);
  EXPECT_EQ(reused({{"problem.yaml", "limits: {time: 2s, memory: 64MB}"}}), 0);
  EXPECT_EQ(reused(sum_problem("compare: tokens")), 0);
}

TEST(Grade, ATestJustOverItsLimitIsRunAgainAloneAndThatIsRecorded) {
  const auto revision = prepared({{"problem.yaml", "limits: {time: 400ms, memory: 64MB}"},
                                  {"tests/1.in", "1"},
                                  {"tests/2.in", "460"},
                                  {"tests/3.in", "9999"},
                                  {"tests/1.ans", ""},
                                  {"tests/2.ans", ""},
                                  {"tests/3.ans", ""}});
  const Judgement judgement =
      judged(revision, {{"a.c",
                         "#include <stdio.h>\n#include <time.h>\n"
                         "int main() { long ms; scanf(\"%ld\", &ms); while (clock() < ms * 1000) {} }"}});
  std::vector<std::pair<Verdict, bool>> found;
  found.reserve(3);
  for (const TestResult& test : judgement.tests) found.emplace_back(*test.verdict, test.rerun_alone);
  // The last is run again only if it had to share its core, which is up to the host.
  EXPECT_THAT(found, testing::ElementsAre(std::pair{Verdict::AC, false}, std::pair{Verdict::TLE, true},
                                          testing::Key(Verdict::TLE)));
}

}  // namespace judge::test
