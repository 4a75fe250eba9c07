#include "tests/end_to_end/common.hpp"

namespace judge::test {
namespace {

class Submit : public testing::Test {
 protected:
  Outcome submit_c(const std::string& source) const {
    site.add({{"own.c", source}});
    return site.run({"submit", "sum", "own.c"});
  }

  const Site site{sum_with_solutions()};
};

TEST_F(Submit, PrintsALinePerTestAndThenTheVerdict) {
  const Outcome outcome = site.run({"submit", "sum", "right.c"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(squeezed_lines(outcome.out),
              ElementsAre(MatchesRegex("AC sample [0-9]+ ms [0-9.]+ MB"), StartsWith("AC 2 "), StartsWith("AC 3 "), "",
                          StartsWith("AC Accepted 100/100 ")));
  EXPECT_EQ(outcome.err, "");
}

TEST_F(Submit, PrintsEachTestAsItFinishes) {
  site.add({{"sleeper.c", kSleepingSum}});
  Process command = site.start({"submit", "sum", "sleeper.c"});
  ASSERT_TRUE(eventually([&] { return lines_of(command.out()).size() == 2; })) << command.out();
  EXPECT_FALSE(command.has_ended());
  EXPECT_EQ(signal_guests_to_the_end(command, kWake).status, 0);
}

TEST_F(Submit, ShowsTheFirstDifferingLineOfAWrongAnswer) {
  site.add({{"sum/tests/sample.ans", "same\nthree\nlast\n"}});
  const Outcome outcome = submit_c("#include <stdio.h>\nint main() { puts(\"same\\nfour\\nother\"); }\n");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(squeezed_lines(outcome.out),
              IsSupersetOf({"Test sample: line 2 differs", "expected three", "actual four"}));
}

TEST_F(Submit, TellsOfACrashInPlainWords) {
  const std::map<std::string, std::string> crashes{{"*(volatile int*)0 = 1;", "null pointer (SIGSEGV)"},
                                                   {"__builtin_abort();", "failed assertion"},
                                                   {"return 7;", "exit code 7"}};
  for (const auto& [statement, words] : crashes) {
    const Outcome outcome = submit_c("int main() { " + statement + " }\n");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, AllOf(HasSubstr(words), HasSubstr("RE  Runtime error")));
  }
}

TEST_F(Submit, QuotesTheCompilerInTermsOfTheStudentsFile) {
  const Outcome outcome = submit_c("int main() {\n  return undeclared;\n}\n");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("own.c:2:"), HasSubstr("CE  Compilation error"),
                                 Not(HasSubstr(site.temporary().native()))));
}

TEST_F(Submit, JsonHasTheKeysOfTheContract) {
  const Outcome outcome = site.run({"submit", "sum", "wrong.c", "--user", "ada", "--json"});
  EXPECT_EQ(outcome.status, 1);
  const Json submission = outcome.json();
  EXPECT_EQ(row_of(submission, {"id", "user", "problem", "language", "status", "verdict", "max_score", "message"}),
            "1 ada sum c done WA 100 Wrong answer on test 3");
  EXPECT_NEAR(submission.at("score").to_number<double>(), 66.67, 0.01);
  EXPECT_GT(submission.at("memory_kb").as_int64(), 0);
  EXPECT_TRUE(submission.at("time_ms").is_int64());
  for (const char* key : {"submitted_at", "received_at"})
    EXPECT_THAT(text_of(submission.at(key)), MatchesRegex("[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9:]{8}(\\.[0-9]+)?Z"));
  EXPECT_THAT(rows_of(submission.at("tests"), {"name", "verdict", "time_ms", "memory_kb"}),
              ElementsAre(MatchesRegex("sample AC [0-9]+ [0-9]+"), StartsWith("2 AC "), StartsWith("3 WA ")));
}

TEST_F(Submit, ATestThatWasNotRunHasANullVerdict) {
  site.add({{"broken.c", "not C"}});
  EXPECT_THAT(rows_of(site.json({"submit", "sum", "broken.c"}).at("tests"), {"verdict"}),
              ElementsAre("null", "null", "null"));
}

TEST_F(Submit, TheJudgesOwnFailureExitsWith3AndHasNoScore) {
  site.add({{"sleeper.c", kSleepingSum}});
  Process command = site.start({"submit", "sum", "sleeper.c", "--json"});
  const Outcome outcome = signal_guests_to_the_end(command, SIGKILL);  // As a host short of memory does.
  EXPECT_EQ(outcome.status, 3);
  EXPECT_EQ(outcome.json().at("verdict"), "JE");
  EXPECT_TRUE(outcome.json().at("score").is_null());
}

TEST_F(Submit, BadInputIsRefusedAndNothingIsStored) {
  site.add({{"notes.txt", "hello"}, {"huge.c", std::string(kMiB + 1, ' ')}});
  EXPECT_THAT(site.refusal({"submit", "sum", "absent.c"}), HasSubstr("absent.c: No such file"));
  EXPECT_THAT(site.refusal({"submit", "false-con", "right.c"}), HasSubstr("did you mean `false-coin`?"));
  EXPECT_THAT(site.refusal({"submit", "right.c", "sum"}), HasSubstr("the problem comes first"));
  EXPECT_THAT(site.refusal({"submit", "sum", "notes.txt"}), HasSubstr("--language"));
  EXPECT_THAT(site.refusal({"submit", "sum", "right.c", "--language", "pyton"}), HasSubstr("`python`?"));
  EXPECT_THAT(site.refusal({"submit", "sum", "huge.c"}), HasSubstr("1 MB"));
  EXPECT_THAT(rows_of(site.json({"verdicts"}).at("submissions"), {"id"}), IsEmpty());
}

TEST_F(Submit, TakesSeveralFilesOrTheirFolder) {
  site.add({{"parts/main.c", "#include \"lib/add.h\"\nint main() { add(); }\n"},
            {"parts/lib/add.h", "int add();\n"},
            {"parts/lib/add.c", replace_all(kRightSum, "main", "add")}});
  EXPECT_EQ(site.json({"submit", "sum", "parts/main.c", "parts/lib/add.c", "parts/lib/add.h"}).at("verdict"), "AC");
  EXPECT_EQ(site.json({"submit", "sum", "parts"}).at("verdict"), "AC");
}

TEST_F(Submit, LanguageOverridesTheExtension) {
  site.add({{"answer.txt", kRightSum}});
  const Json submission = site.json({"submit", "sum", "answer.txt", "--language", "c"});
  EXPECT_EQ(submission.at("language"), "c");
  EXPECT_EQ(submission.at("verdict"), "AC");
}

TEST_F(Submit, CppIsOptimisedCpp20UnlessLanguageNamesAnotherStandard) {
  site.add({{"new.cpp",
             std::string{"static_assert(__cplusplus == 202002 && __OPTIMIZE__ && ONLINE_JUDGE);\n"} + kRightSum}});
  EXPECT_EQ(site.json({"submit", "sum", "new.cpp"}).at("verdict"), "AC");
  EXPECT_EQ(site.json({"submit", "sum", "new.cpp", "--language", "cpp17"}).at("verdict"), "CE");
}

TEST_F(Submit, AMissingToolchainIsAMessageAndNeverCE) {
  write_file(site.data() / "languages.yaml", kLostLanguage);
  site.add({{"a.lost", "anything"}});
  EXPECT_THAT(site.refusal({"submit", "sum", "a.lost"}),
              AllOf(HasSubstr("no-such-compiler"), HasSubstr("install lost-compiler")));
  EXPECT_THAT(rows_of(site.json({"verdicts"}).at("submissions"), {"verdict"}), IsEmpty());
}

TEST_F(Submit, IgnoresCompilersOnThePath) {
  site.add({{"shims/gcc", "#!/bin/sh\nexit 1\n"}, {"fresh.c", std::string{kRightSum} + "// In no cache.\n"}});
  fs::permissions(site / "shims/gcc", fs::perms{0755});
  EXPECT_EQ(site.json({"submit", "sum", "fresh.c"}, {.environment = {{"PATH", site / "shims"}}}).at("verdict"), "AC");
}

}  // namespace
}  // namespace judge::test
