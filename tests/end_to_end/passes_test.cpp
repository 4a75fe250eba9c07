#include "tests/end_to_end/common.hpp"
#include "tests/end_to_end/database.hpp"
#include "tests/support/task_problems.hpp"

namespace judge::test {
namespace {

class MultiPass : public testing::Test {
 protected:
  [[nodiscard]] Json submitted(const std::string& source, const Launch& launch = {}) const {
    site.add({{"a.c", source}});
    return site.json({"submit", "relay", "a.c"}, launch);
  }
  [[nodiscard]] std::string first_result(const std::string& source) const {
    return row_of(submitted(source).at("tests").at(0), {"verdict", "pass", "message"});
  }
  void use_checker(const std::string& body) const {
    site.add({{"relay/check.c", "#include <stdio.h>\nint main() { " + body + " }"}});
  }

  const Site site{relay_problem()};
};

TEST_F(MultiPass, SaysInWhichPassASolutionFailed) {
  EXPECT_EQ(row_of(submitted(relay_solution()), {"verdict", "score"}), "AC 100");
  EXPECT_EQ(first_result(relay_solution("printf(\"%d\", n);")), "WA 1 in pass 1: send gave 3.");
  EXPECT_EQ(first_result(relay_solution("putchar('x');")), "WA 2 in pass 2: send gave x. read gave 1.");
  EXPECT_EQ(submitted(relay_solution("putchar('x');")).at("message"), "Wrong answer on test sample, in pass 2");
  EXPECT_THAT(first_result(relay_solution("putchar('x');", "return 3;")), StartsWith("RE 2 in pass 2: the program"));
  EXPECT_THAT(first_result(relay_solution("putchar('x');", "for (;;);")), StartsWith("TLE 2 in pass 2: the program"));
}

TEST_F(MultiPass, HasItsLimitsForEachPassAndShowsTheLargestUse) {
  const std::string work = "while (clock() < CLOCKS_PER_SEC * 6 / 10);";
  const std::string hoard = "volatile char* p = malloc(40 << 20); for (int i = 0; i < 40 << 20; i += 4096) p[i] = 1;";
  const Json submission = submitted(
      relay_solution(work + hoard + "while (n--) putchar('x');", work + R"(printf("%d", (int)strlen(word));)"));
  EXPECT_EQ(submission.at("verdict"), "AC");
  EXPECT_THAT(submission.at("time_ms").as_int64(), AllOf(testing::Ge(600), testing::Le(1000)));
  EXPECT_GE(submission.at("memory_kb").as_int64(), 40 * 1024);
}

TEST_F(MultiPass, ASolutionKeepsNothingForItsNextPassUnderEitherBarrier) {
  const std::string keep = R"(FILE* file = fopen("kept", "w");
    if (file) fprintf(file, "%d", n);
    putchar('x');)";
  const std::string fetch = R"(const char* places[] = {"kept", "number", "judge.in"};
    for (int i = 0; i < 3; ++i) if (fopen(places[i], "r")) return 9;
    printf("none");)";
  const sandbox::Barriers barriers = shared_judgehost().sandbox().barriers();
  for (const std::string wall : {"namespaces", "landlock"}) {
    if (wall == "namespaces" ? !barriers.namespaces : !barriers.landlock) continue;
    const Launch launch{.environment = {{"JUDGE_SANDBOX", wall}}};
    EXPECT_EQ(submitted(relay_solution(), launch).at("verdict"), "AC") << wall;
    EXPECT_EQ(submitted(relay_solution(keep, fetch), launch).at("tests").at(0).at("message"),
              "in pass 2: send gave x. read gave none.")
        << wall;
  }
}

TEST_F(MultiPass, AFileForTheOutputStartsEmptyInEachPass) {
  site.add(relay_problem("output_file: out\n"));
  const std::string open = R"(freopen("out", "a", stdout);)";
  EXPECT_EQ(submitted(relay_solution(open + "while (n--) putchar('x');", open + R"(printf("%d", (int)strlen(word));)"))
                .at("verdict"),
            "AC");
}

TEST_F(MultiPass, PythonIsRunOnceForEachPass) {
  // A run that a fork server's copy fails is done over, and the checker would then have heard it twice.
  Tree tests;
  for (int i = 0; i < 12; ++i) tests["relay/tests/more-" + std::to_string(i) + ".in"] = "send 5\n";
  tests["relay/tests/wrong.in"] = "send 9\n";
  site.add(tests);
  site.add({{"a.py", "step, word = input().split()\nprint('x' * int(word) if step == 'send' else len(word) % 9)\n"}});
  EXPECT_EQ(site.json({"submit", "relay", "a.py"}).at("tests").as_array().back().at("message"),
            "in pass 2: send gave xxxxxxxxx. read gave 0.");
}

TEST_F(MultiPass, ACheckerThatBreaksTheProtocolGivesJe) {
  const std::string ask = R"(fputs("send 1", fopen("nextpass.in", "w"));)";
  use_checker(ask + "return 42;");
  EXPECT_EQ(first_result(relay_solution()),
            "JE 2 in pass 2: the problem's checker asked for another pass, and the problem allows only 2");
  use_checker(ask + "return 43;");
  EXPECT_THAT(first_result(relay_solution()), AllOf(StartsWith("JE 1"), HasSubstr("and yet wrote nextpass.in")));
  use_checker(ask + "return 42;");
  site.add({{"relay/problem.yaml", "limits: {time: 1s, memory: 64MB}\nchecker: check.c\nprotocol: icpc\n"}});
  EXPECT_THAT(text_of(submitted(relay_solution()).at("message")), HasSubstr("does not say that it is multi-pass"));
}

TEST_F(MultiPass, ARejudgeReusesNoResultFromAnotherNumberOfPasses) {
  use_checker(R"(FILE* log = fopen("log", "a"); fputc('x', log);
                 if (ftell(log) < 3) fputs("send 1", fopen("nextpass.in", "w"));
                 return 42;)");
  const auto allow = [&](const std::string& passes) {
    site.add({{"relay/problem.yaml", replace_all(relay_problem().at("relay/problem.yaml"), "passes: 2", passes)}});
  };
  allow("passes: 3");
  EXPECT_EQ(submitted(relay_solution()).at("verdict"), "AC");
  allow("passes: 2");
  site.run({"rejudge"});
  EXPECT_EQ(site.json({"show", "1"}).at("verdict"), "JE");
}

TEST_F(MultiPass, ItsReferenceIsVerifiedAsASolutionAndGivesNoAnswers) {
  site.add(relay_problem("reference: right.c\n"));
  site.add({{"relay/right.c", relay_solution()}, {"a.c", relay_solution()}});
  const Json report = site.json({"problem", "verify", "relay"});
  EXPECT_EQ(report.at("ok"), true) << report;
  EXPECT_THAT(text_of(report.at("notes").at(0)), HasSubstr("since it is multi-pass"));
  EXPECT_EQ(site.json({"problem", "show", "relay"}).at("samples").at(0).at("answer"), "");
  EXPECT_THAT(site.refusal({"stress", "relay", "a.c"}), HasSubstr("since it is multi-pass"));
  site.add({{"relay/right.c", relay_solution("putchar('x');")}});
  EXPECT_THAT(text_of(site.json({"problem", "verify", "relay"}).at("errors").at(0)), HasSubstr("gets WA: in pass 2"));
}

TEST_F(MultiPass, ACrashInALaterPassIsExplained) {
  site.add({{"a.c", relay_solution("putchar('x');", "*(volatile int*)0 = n;")}});
  EXPECT_EQ(site.json({"submit", "relay", "a.c", "--explain"}).at("feedback").at("crash").at("line"), 10);
}

TEST_F(MultiPass, ShowsItsDialogueAndIsExportedFromItsRevision) {
  site.add({{"relay/tests/sample.interaction", "<send 3\n>xxx\n---\n<read xxx\n>3\n"}});
  const Json problem = site.json({"problem", "show", "relay"});
  EXPECT_EQ(problem.at("passes"), 2);
  EXPECT_EQ(row_of(problem.at("samples").at(0), {"input", "answer"}), "send 3\n---\nread xxx\n xxx\n---\n3\n");
  EXPECT_EQ(submitted(relay_solution()).at("verdict"), "AC");
  fs::remove_all(site / "relay");
  sql_in(site.data() / "judge.db", "DELETE FROM own_files");
  EXPECT_EQ(site.json({"problem", "export", "relay", "copy"}).at("form"), "generated");
  EXPECT_THAT(read_file(site / "copy/problem.yaml", kMiB), HasSubstr("passes: 2\n"));
}

TEST_F(MultiPass, RulesThatCannotGoWithItAreRefused) {
  const Tree complaints{
      {"passes: 2", "either a `checker` or an `interactor`"},
      {"passes: 1\nchecker: check.c\nprotocol: icpc", "passes"},
      {"passes: 2\nchecker: check.c\nprotocol: testlib", "`protocol: icpc`"},
      {"passes: 2\nchecker: check.c\nprotocol: icpc\nallow: [files]", "does not go with"},
      {"passes: 2\nchecker: check.c\nprotocol: icpc\nchecks: [{name: memory, points: 1}]", "`memory`"}};
  for (const auto& [yaml, complaint] : complaints) {
    site.add({{"relay/problem.yaml", "limits: {time: 1s, memory: 64MB}\n" + yaml}});
    EXPECT_THAT(site.refusal({"problem", "show", "./relay"}), HasSubstr(complaint)) << yaml;
  }
}

TEST(MultiPassPackages, AreJudgedInBothVersionsWithOrWithoutInteraction) {
  for (const std::string yaml : {"validation: custom multi-pass", "validation: custom interactive multi-pass",
                                 "problem_format_version: 2025-09\ntype: multi-pass\nlimits: {validation_passes: 5}",
                                 "problem_format_version: 2025-09\ntype: [interactive, multi-pass]"}) {
    const std::string folder = has(yaml, "2025") ? "p/output_validator" : "p/output_validators/check";
    const Site site{
        {{"p/problem.yaml", yaml},
         {folder + "/check.c", (has(yaml, "interactive") ? "#define TALKS\n" : "") + std::string{kRelayChecker}},
         {"p/data/secret/1.in", "send 4\n"},
         {"p/data/secret/1.ans", ""},
         {"p/submissions/accepted/a.c", relay_solution()},
         {"p/submissions/wrong_answer/b.c", relay_solution("putchar('x');")},
         {"p/submissions/run_time_error/c.c", relay_solution("putchar('x');", "puts(\"4\"); return 1;")}}};
    const Json report = site.json({"problem", "verify", "p"});
    EXPECT_THAT(rows_of(report.at("submissions"), {"verdict", "ok"}), ElementsAre("AC true", "RE true", "WA true"))
        << yaml << report;
    EXPECT_EQ(report.at("time_limit_ms"), 1000) << yaml;
  }
}

TEST(MultiPassPackages, OnlyTheLastPassNeedsAScore) {
  const std::string checker =
      replace_all(kRelayChecker, "return strcmp", R"(fputs("30", fopen("score.txt", "w")); return strcmp)");
  const Site site{{{"p/problem.yaml", "type: scoring\nvalidation: custom score multi-pass"},
                   {"p/.timelimit", "1"},
                   {"p/output_validators/check.c", checker},
                   {"p/data/testdata.yaml", "range: 0 50"},
                   {"p/data/secret/1.in", "send 4\n"},
                   {"p/data/secret/1.ans", ""},
                   {"a.c", relay_solution()}}};
  EXPECT_EQ(row_of(site.json({"submit", "p", "a.c"}), {"verdict", "score", "max_score"}), "AC 30 50");
}

}  // namespace
}  // namespace judge::test
