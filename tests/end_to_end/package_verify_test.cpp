#include "tests/end_to_end/common.hpp"

namespace judge::test {
namespace {

/// Two groups of the sum, of which `kOverflowingSum` solves the first.
Tree graded_sum(const Tree& more) {
  Tree files = more;
  files.insert({{"p/problem.yaml", "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 20}"},
                {"p/data/secret/g1/test_group.yaml", "max_score: 30"},
                {"p/data/secret/g1/a-easy.in", "1 2\n"},
                {"p/data/secret/g1/a-easy.ans", "3\n"},
                {"p/data/secret/g2/test_group.yaml", "max_score: 70"},
                {"p/data/secret/g2/b.in", "4000000000 1\n"},
                {"p/data/secret/g2/b.ans", "4000000001\n"},
                {"p/data/secret/g2/c.in", "5 5\n"},
                {"p/data/secret/g2/c.ans", "10\n"}});
  return files;
}

Strings texts_under(const Json& report, const char* key) {
  Strings texts;
  for (const Json& item : report.at(key).as_array()) texts.push_back(text_of(item));
  return texts;
}

TEST(SubmissionsYaml, EachRuleThatMatchesASubmissionMustHold) {
  const Site site{
      graded_sum({{"p/submissions/accepted/right.c", kRightSum}, {"p/submissions/half/small.c", kOverflowingSum}})};
  const auto errors_with = [&](const std::string& yaml) {
    site.add({{"p/submissions/submissions.yaml", yaml}});
    return texts_under(site.json({"problem", "verify", "p"}), "errors");
  };
  EXPECT_THAT(errors_with(R"(
half/{tiny,small}.c:
  score: [20, 30]
  required: [WA]
  secret/*/*-easy: {permitted: [AC]}
  secret/g2: {score: 0, required: [WA]}
  secret/g2/c: {permitted: [AC]}
'*/*.c': {permitted: [AC, WA], authors: Ann}
)"),
              IsEmpty());
  const Tree breaches{{"half: {score: 70}", "it scores 30, and `half` in submissions.yaml asks for 70"},
                      {"half/*: {permitted: [AC]}", "test secret/g2/b gets WA"},
                      {"half/*: {secret/g1: {required: [WA, TLE]}}", "no test gets WA or TLE"},
                      {"half/*: {secret/g1: {score: [0, 29]}}", "group secret/g1 scores 30"},
                      {"half/*: {use_for_time_limit: upper}", "no test gets TLE"},
                      {"accepted: {required: [RTE]}", "accepted/right.c"},
                      {"half/*: {permited: [AC]}", "did you mean `permitted`?"},
                      {"half/*: {permitted: [OK]}", "not `OK`"},
                      {"half/*: {secret/g3: {permitted: [AC]}}", "names no test or group"},
                      {"half/**: {}", "neither `**`"}};
  for (const auto& [yaml, message] : breaches) EXPECT_THAT(errors_with(yaml), ElementsAre(HasSubstr(message))) << yaml;
}

TEST(SubmissionsYaml, AFoldersDefaultsSpeakOfEveryTestAndOnlyItsBareNameChangesThem) {
  const std::string crashing = replace_all(kOverflowingSum, "printf", "if (a == 5) return 1; printf");
  const Site site{graded_sum({{"p/submissions/wrong_answer/a.c", crashing}})};
  EXPECT_THAT(texts_under(site.json({"problem", "verify", "p"}), "errors"),
              ElementsAre(HasSubstr("secret/g2/c gets RE")));
  for (const auto& [key, ok] : Tree{{"wrong_answer/*", "false"}, {"wrong_answer", "true"}}) {
    site.add({{"p/submissions/submissions.yaml", key + ": {permitted: [AC, WA, RTE]}"}});
    EXPECT_EQ(text_of(site.json({"problem", "verify", "p"}).at("ok")), ok) << key;
  }
}

TEST(SubmissionsYaml, GivesTheLanguageTheEntryPointAndTheMessage) {
  const Site site{graded_sum({{"p/output_validator/v.py",
                               "import sys\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('saw ' + input())\n"
                               "open(sys.argv[3] + 'teammessage.txt', 'w').write('fine')\nsys.exit(42)"},
                              {"p/submissions/accepted/plain.txt", "print('one')"},
                              {"p/submissions/accepted/two/main.py", "print('main')"},
                              {"p/submissions/accepted/two/go.py", "print('two')"},
                              {"p/submissions/submissions.yaml",
                               "accepted/plain.txt: {language: python3, message: saw two}\naccepted/two: {entrypoint: "
                               "go.py, message: saw two}"}})};
  const Json report = site.json({"problem", "verify", "p"});
  EXPECT_THAT(rows_of(report.at("submissions"), {"path", "verdict", "ok"}),
              ElementsAre("accepted/plain.txt AC false", "accepted/two AC true"));
  EXPECT_THAT(texts_under(report, "errors"), ElementsAre(HasSubstr("no judgemessage.txt has the message `saw two`")));
}

TEST(SubmissionsYaml, SaysWhichSubmissionsSetTheTimeLimit) {
  const std::string slow =
      "#include <time.h>\n" + replace_all(kOverflowingSum, "printf", "while (a == 5 && clock() < 300000); printf");
  const Site site{graded_sum({{"p/problem.yaml",
                               "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_multipliers: "
                               "{ac_to_time_limit: 40}, time_resolution: 10}"},
                              {"p/submissions/accepted/right.c", kRightSum},
                              {"p/submissions/wrong_answer/slow.c", slow}})};
  const auto limit_with = [&](const std::string& yaml) {
    site.add({{"p/submissions/submissions.yaml", yaml}});
    return site.json({"problem", "show", "p"}).at("limits").at("time_ms").as_int64();
  };
  EXPECT_GT(limit_with(""), 12'000);
  EXPECT_EQ(limit_with("wrong_answer: {use_for_time_limit: false}"), 10'000);
  EXPECT_EQ(limit_with("wrong_answer: {use_for_time_limit: false, secret/g1: {use_for_time_limit: lower}}"), 10'000);
}

TEST(InputValidators, EachIsRunWithItsOwnArgumentsOrNamedAsOneThatCannotBe) {
  const std::string below =
      "import sys\nsys.exit(42 if int(input().split()[0]) < int((sys.argv + [10**12])[1]) else 43)";
  const Site site{
      graded_sum({{"p/input_validators/a.py", below},
                  {"p/input_validators/b/main.py", below},
                  {"p/input_validators/c.ctd", "EOF"},
                  {"p/input_validators/README.md", ""},
                  {"p/data/secret/g2/test_group.yaml", "max_score: 70\ninput_validator_args: {b: ['6']}"}})};
  for (const std::string extension : {".in", ".ans"})
    fs::create_symlink("../g1/a-easy" + extension, site / ("p/data/secret/g2/linked" + extension));
  site.add({{"p/data/secret/g2/linked.yaml", "input_validator_args: {a.py: ['1']}"}});
  const Json report = site.json({"problem", "verify", "p"});
  EXPECT_THAT(texts_under(report, "errors"), ElementsAre(HasSubstr("validator a.py refuses test secret/g2/linked"),
                                                         HasSubstr("validator b refuses test secret/g2/b")));
  EXPECT_THAT(texts_under(report, "warnings"), ElementsAre(HasSubstr("c.ctd is not run")));
}

TEST(ProblemWarnings, ArePrintedOnceOnStandardError) {
  const Site site{sum_with_solutions(),
                  {{"sum/tests/2.err", "1\n"}, {"class/ann/a.c", kRightSum}, {"class/bo/a.c", kRightSum}}};
  for (const Strings& command : std::vector<Strings>{
           {"problem", "show", "sum"}, {"submit", "sum", "right.c"}, {"grade", "class", "--problem", "sum"}}) {
    const Outcome outcome = site.run(command);
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(lines_of(outcome.err), Contains(HasSubstr("ignoring 2.err")).Times(1)) << outcome;
    EXPECT_THAT(outcome.out, Not(HasSubstr("2.err")));
  }
}

TEST(ProblemWarnings, AreOnceInTheReportOfVerify) {
  const Site site{sum_with_solutions(), {{"sum/tests/2.err", "1\n"}}};
  const Outcome outcome = site.run({"problem", "verify", "sum"});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(lines_of(outcome.out), Contains(HasSubstr("ignoring 2.err")).Times(1)) << outcome;
  EXPECT_THAT(outcome.err, Not(HasSubstr("2.err")));
}

TEST(ProblemNew, KeepsTheEncodingThatItIsGiven) {
  const Site site{{{"old/sample.in", "\xE4\xE0\n"}, {"old/sample.out", "1\n"}}};
  EXPECT_THAT(site.run({"problem", "new", "guessed", "--inputs", "old"}).err,
              HasSubstr("sample.in is not valid UTF-8"));
  EXPECT_THAT(site.run({"problem", "new", "stated", "--inputs", "old", "--encoding", "cp1251"}).err, IsEmpty());
  EXPECT_THAT(rows_of(site.json({"problem", "show", "stated"}).at("samples"), {"input"}), ElementsAre("да\n"));
}

}  // namespace
}  // namespace judge::test
