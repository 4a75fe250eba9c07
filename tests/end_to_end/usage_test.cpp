#include "tests/end_to_end/common.hpp"

namespace judge::test {
namespace {

TEST(Usage, EachCommandIsListedAndHasHelpWithAnExampleAndTheCommonOptions) {
  const Site site;
  const Outcome overview = site.run({"--help"});
  EXPECT_EQ(overview.status, 0);
  for (const std::string command : {"submit", "grade", "verdicts", "show", "problem list", "problem show",
                                    "problem new", "problem solve", "doctor"}) {
    EXPECT_THAT(overview.out, HasSubstr("  judge " + command + " "));
    const Outcome help = site.run(words_of(command + " --help"));
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, AllOf(StartsWith("Usage: judge " + command), ContainsRegex("Examples?:\n.*judge " + command),
                                ContainsRegex("--data DIR.*--problems DIR.*--jobs N.*--json")));
  }
  EXPECT_TRUE(fs::is_empty(site.data()));
}

TEST(Usage, HelpCanBeAskedForInTheUsualWays) {
  const Site site;
  for (const char* words : {"help problem new", "problem new -h", "--help problem new"})
    EXPECT_THAT(site.run(words_of(words)).out, StartsWith("Usage: judge problem new DIR")) << words;
  EXPECT_THAT(site.run({"problem", "--help"}).out, AllOf(HasSubstr("judge problem new"), Not(HasSubstr("submit"))));
  EXPECT_THAT(site.run({"--version"}).out, MatchesRegex("judge [0-9.]+\n"));
}

TEST(Usage, AMistakeExitsWith2AndSaysWhatToDo) {
  const std::map<Strings, std::string> mistakes{{{}, "Commands:"},
                                                {{"--json"}, "Commands:"},
                                                {{"problem"}, "judge problem list"},
                                                {{"submt"}, "did you mean `submit`?"},
                                                {{"problem", "lst"}, "did you mean `list`?"},
                                                {{"submit", "sum"}, "FILE is missing"},
                                                {{"show", "1", "2"}, "`2` is one word too many"},
                                                {{"verdicts", "--usr", "ada"}, "did you mean `--user`?"},
                                                {{"verdicts", "--user", "a", "--user", "b"}, "given twice"},
                                                {{"verdicts", "--jobs", "0"}, "--jobs takes a whole number"},
                                                {{"verdicts", "--problems", "absent"}, "absent"}};
  const Site site;
  for (const auto& [words, complaint] : mistakes) EXPECT_THAT(site.refusal(words), HasSubstr(complaint));
}

TEST(Usage, AScriptsUnsetVariableIsRefused) {
  const Site site;
  EXPECT_THAT(site.refusal({"verdicts", "--data", ""}), HasSubstr("--data needs a value"));
  EXPECT_THAT(site.refusal({"verdicts", "--user", "--json"}), HasSubstr("--user needs a value"));
  EXPECT_THAT(site.refusal({"submit", "false-coin", ""}), HasSubstr("FILE is empty"));
  EXPECT_THAT(site.refusal({"problem", "new", ""}), HasSubstr("DIR is empty"));
}

TEST(Usage, OptionsMayStandAnywhere) {
  const Site site{sum_with_solutions()};
  EXPECT_EQ(site.run({"--json", "--user", "ada", "submit", "--", "sum", "right.c"}).json().at("user"), "ada");
  EXPECT_EQ(site.run({"problem", "--jobs", "1", "--json", "show", "sum"}).json().at("id"), "sum");
}

}  // namespace
}  // namespace judge::test
