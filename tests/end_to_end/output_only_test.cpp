#include "tests/end_to_end/common.hpp"
#include "tests/end_to_end/database.hpp"
#include "tests/support/archives.hpp"
#include "tests/support/task_problems.hpp"

namespace judge::test {
namespace {

class OutputOnlyProblem : public testing::Test {
 protected:
  /// The files are handed in as a folder.
  [[nodiscard]] Json answered(const Tree& files, const std::string& problem = "eleven") const {
    fs::remove_all(site / "work");
    for (const auto& [name, bytes] : files) site.add({{"work/" + name, bytes}});
    return site.json({"submit", problem, "work"});
  }
  static Strings groups_of(const Json& submission) {
    return rows_of(submission.at("groups"), {"name", "score", "max_score"});
  }
  void add_package(const std::string& yaml, const Strings& tests) const {
    site.add({{"p/problem.yaml", "problem_format_version: 2025-09\n" + yaml}});
    for (const std::string& test : tests)
      site.add({{"p/data/" + test + ".in", "?\n"}, {"p/data/" + test + ".ans", test + "\n"}});
  }

  const Site site{eleven_problem()};
};

TEST_F(OutputOnlyProblem, EachTestIsAGroupAndAMissingFileFailsOnlyItsOwn) {
  const Json submission = answered({{"2.ans", "22\n"}, {"out/Output_03.TXT", "33"}, {"4.txt", "45\n"}});
  EXPECT_EQ(row_of(submission, {"language", "verdict", "score"}), "output-only WA 50");
  EXPECT_EQ(submission.at("message"), "Wrong answer on test 1: the submission has no file 1.out");
  EXPECT_THAT(groups_of(submission), ElementsAre("1 0 25", "2 25 25", "3 25 25", "4 0 25"));
  EXPECT_THAT(rows_of(submission.at("tests"), {"name", "verdict"}), ElementsAre("1 WA", "2 AC", "3 AC", "4 WA"));
}

TEST_F(OutputOnlyProblem, TakesAZipAndFilesFromWindows) {
  site.add({{"all.zip", packed("all.zip", {{"a/1.out", "11\r\n"},
                                           {"a/2.out",
                                            "\xEF\xBB\xBF"
                                            "22\r\n"},
                                           {"a/3.out", std::string{"\xFF\xFE"
                                                                   "3\0"
                                                                   "3\0",
                                                                   6}},
                                           {"a/4.out", "44"},
                                           {"__MACOSX/a/._4.out", "?"}})}});
  const Outcome outcome = site.run({"submit", "eleven", "all.zip"});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_EQ(outcome.err, "");
}

TEST_F(OutputOnlyProblem, SaysWhatIsWrongWithTheFiles) {
  site.add({{"1.out", "11"}, {"1.ans", "12"}, {"1.in", "1"}, {"5.out", "55"}, {"a.c", kRightSum}});
  site.add({{"2.out", std::string(9 * kMiB, '2')}, {"3.out", std::string(9 * kMiB, '3')}});
  EXPECT_THAT(site.run({"submit", "eleven", "1.out", "1.in", "5.out"}).err,
              HasSubstr("left out 1.in, 5.out: it is named after no test; the answers are 1.out, 2.out, 3.out, 4.out"));
  EXPECT_THAT(site.refusal({"submit", "eleven", "a.c"}), AllOf(HasSubstr("takes the answers"), HasSubstr("1.out")));
  EXPECT_THAT(site.refusal({"submit", "eleven", "1.out", "1.ans"}), HasSubstr("two answers to one test"));
  EXPECT_THAT(site.refusal({"submit", "eleven", "1.out", "--language", "c"}), HasSubstr("name no language"));
  EXPECT_THAT(site.refusal({"submit", "eleven", "2.out", "3.out"}), HasSubstr("16 MB"));
  EXPECT_EQ(site.json({"submit", "eleven", "2.out"}).at("verdict"), "WA");
  EXPECT_THAT(site.refusal({"stress", "eleven", "a.c"}), HasSubstr("since it is output-only"));
}

TEST_F(OutputOnlyProblem, HasAnswersFromItsReferenceAndPartialScoresFromItsChecker) {
  for (const char* test : {"1", "2", "3", "4"}) fs::remove(site / "eleven/tests" / (std::string{test} + ".ans"));
  site.add({{"eleven/problem.yaml", "output_only: true\nreference: right.py\nchecker: check.py\nprotocol: testlib\n"},
            {"eleven/right.py", "print(int(input()) * 11)"},
            {"eleven/check.py",
             "import sys\ngiven, best = (int(open(name).read()) for name in sys.argv[2:4])\n"
             "print('ok' if given == best else f'points {given / best}', file=sys.stderr)\n"
             "sys.exit(0 if given == best else 7)\n"},
            {"eleven/submissions/WA/half/2.out", "11"},
            {"eleven/submissions/AC/all.zip",
             packed("all.zip", {{"1.out", "11"}, {"2.out", "22"}, {"3.out", "33"}, {"4.out", "44"}})}});
  EXPECT_THAT(groups_of(answered({{"1.out", "11"}, {"2.out", "11"}})),
              ElementsAre("1 25 25", "2 12.5 25", "3 0 25", "4 0 25"));
  const Json report = site.json({"problem", "verify", "eleven"});
  EXPECT_EQ(report.at("ok"), true) << report;
  EXPECT_THAT(rows_of(report.at("submissions"), {"verdict", "score"}), ElementsAre("AC 100", "WA 12.5"));
}

TEST_F(OutputOnlyProblem, KeepsTheGroupsThatItStatesWithoutTheirSamples) {
  site.add(
      eleven_problem("groups:\n- {name: easy, points: 40, scoring: each, tests: [sample, '1', '2']}\n"
                     "- {name: hard, points: 60, tests: [sample, '3', '4']}\n"));
  EXPECT_THAT(groups_of(answered({{"2.out", "22"}, {"3.out", "33"}, {"4.out", "44"}})),
              ElementsAre("easy 20 40", "hard 60 60"));
}

TEST_F(OutputOnlyProblem, APackageSharesItsPointsAmongItsSecretTests) {
  add_package("type: submit-answer", {"sample/1", "secret/1", "secret/2"});
  const Tree second{{"sample/1.ans", "sample/1"}, {"2.out", "secret/2"}, {"1.out", "wrong"}};
  EXPECT_THAT(groups_of(answered(second, "p")), ElementsAre("secret/1 0 50", "secret/2 50 50"));
  add_package("type: [scoring, submit-answer]", {});
  site.add({{"p/data/secret/test_group.yaml", "max_score: 30"}});
  EXPECT_THAT(groups_of(answered(second, "p")), ElementsAre("secret/1 0 15", "secret/2 15 15"));
  site.add({{"p/submissions/accepted/all/1.out", "secret/1"}, {"p/submissions/accepted/all/2.out", "secret/2"}});
  EXPECT_THAT(rows_of(site.json({"problem", "verify", "p"}).at("submissions"), {"verdict", "ok"}),
              ElementsAre("AC true"));
}

TEST_F(OutputOnlyProblem, APackageKeepsItsGroupsWhoseFoldersTellTheirTestsApart) {
  add_package("type: [scoring, submit-answer]", {"sample/1", "secret/a/1", "secret/b/1", "secret/b/2"});
  site.add({{"p/data/secret/a/test_group.yaml", "max_score: 20\nrequire_pass: sample"},
            {"p/data/secret/b/test_group.yaml", "max_score: 80\nscore_aggregation: sum"}});
  EXPECT_EQ(text_of(site.json({"problem", "show", "p"}).at("solution_files")), R"(["a-1.out","b-1.out","2.out"])");
  EXPECT_THAT(groups_of(answered({{"a-1.out", "secret/a/1"}, {"secret/b/1.ans", "secret/b/1"}}, "p")),
              ElementsAre("secret 60 100", "secret/a 20 20", "secret/b 40 80"));
}

TEST_F(OutputOnlyProblem, ALegacyPackageDoesNotStopAtAMissingFile) {
  add_package("", {"sample/1", "secret/1", "secret/2"});
  site.add({{"p/problem.yaml", "type: scoring submit-answer"}, {"p/data/secret/testdata.yaml", "accept_score: 10"}});
  EXPECT_EQ(row_of(answered({{"2.out", "secret/2"}}, "p"), {"score", "max_score"}), "10 20");
}

TEST_F(OutputOnlyProblem, RulesThatCannotGoWithItAreRefused) {
  site.add(eleven_problem("languages: [c]\n"));
  EXPECT_THAT(site.refusal({"problem", "show", "./eleven"}), HasSubstr("`languages` does not go with `output_only`"));
  site.add(eleven_problem("samples: ['*']\n"));
  EXPECT_THAT(site.refusal({"problem", "show", "./eleven"}), HasSubstr("it has no other test"));
  site.add(eleven_problem());
  site.add(
      {{"eleven/tests/a.in", ""}, {"eleven/tests/a.ans", ""}, {"eleven/tests/A.in", ""}, {"eleven/tests/A.ans", ""}});
  EXPECT_THAT(site.refusal({"problem", "show", "./eleven"}), HasSubstr("would both be answered by"));
  add_package("type: [submit-answer, interactive]", {"secret/1"});
  EXPECT_THAT(site.refusal({"problem", "show", "./p"}), HasSubstr("remove one of these types"));
}

TEST_F(OutputOnlyProblem, IsRejudgedWhenItChangesEvenToAnotherKind) {
  EXPECT_EQ(answered({{"1.out", "12"}}).at("score"), 0);
  site.add({{"eleven/tests/1.ans", "12\n"}});
  site.run({"rejudge"});
  EXPECT_EQ(site.json({"show", "1"}).at("score"), 25);

  site.add({{"eleven/problem.yaml", "limits: {time: 1s, memory: 64MB}\n"}, {"a.c", kRightSum}});
  site.run({"rejudge"});
  EXPECT_THAT(row_of(site.json({"show", "1"}), {"verdict", "message"}), StartsWith("CE these are answer files"));
  site.run({"submit", "eleven", "a.c"});
  site.add(eleven_problem());
  site.run({"rejudge"});
  EXPECT_THAT(row_of(site.json({"show", "2"}), {"verdict", "message"}), StartsWith("CE no file is named after a test"));
}

TEST_F(OutputOnlyProblem, IsExportedFromItsRevision) {
  add_package("type: [scoring, submit-answer]", {"sample/1", "secret/1"});
  EXPECT_EQ(answered({{"1.out", "11"}}).at("score"), 25);
  EXPECT_EQ(answered({{"1.out", "secret/1"}}, "p").at("score"), 100);
  fs::remove_all(site / "eleven");
  fs::remove_all(site / "p");
  sql_in(site.data() / "judge.db", "DELETE FROM own_files");
  EXPECT_EQ(site.json({"problem", "export", "eleven", "copy"}).at("form"), "generated");
  EXPECT_THAT(read_file(site / "copy/problem.yaml", kMiB),
              AllOf(HasSubstr("output_only: true"), Not(HasSubstr("groups"))));
  EXPECT_EQ(site.json({"problem", "export", "p", "package"}).at("form"), "exact");
  EXPECT_EQ(answered({{"1.out", "secret/1"}}, "./package").at("score"), 100);
}

TEST_F(OutputOnlyProblem, AClassIsGradedAloneOrBesideAProgram) {
  site.add(sum_problem("", "sum/"));
  site.add({{"class/ada/1.out", "11"},
            {"class/ada/2.out", "22" + std::string(2 * kMiB, '\n')},
            {"class/ada/sum.c", kRightSum},
            {"class/bob/answers.zip", packed("answers.zip", {{"output_3.txt", "33"}, {"9.out", "99"}})},
            {"class/cy/eleven/4.ans", "44"}});
  const auto graded = [&](Strings arguments, const std::string& batch) {
    append(arguments, {"--name", batch, "--out", batch});
    const Outcome outcome = site.run(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome;
    return rows_of(site.json({"verdicts", "--batch", batch}).at("submissions"), {"user", "problem", "score"});
  };
  EXPECT_THAT(graded({"grade", "class", "--problem", "eleven"}, "alone"),
              UnorderedElementsAre("ada eleven 50", "bob eleven 25", "cy eleven 25"));
  EXPECT_THAT(graded({"grade", "class", "--problem", "eleven", "--problem", "sum"}, "both"),
              UnorderedElementsAre("ada eleven 50", "ada sum 100", "bob eleven 25", "cy eleven 25"));
}

}  // namespace
}  // namespace judge::test
