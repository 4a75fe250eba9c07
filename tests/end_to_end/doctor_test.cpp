#include "tests/end_to_end/common.hpp"

namespace judge::test {
namespace {

TEST(Doctor, TriesEachLanguageAndNamesTheRemedyForAMissingOne) {
  const Site site;
  write_file(site.data() / "languages.yaml", kLostLanguage);
  const Outcome outcome = site.run({"doctor"});
  EXPECT_EQ(outcome.status, 0) << outcome;
  const Strings lines = squeezed_lines(outcome.out);
  for (const std::string language : {"C17", "C++20", "Python 3", "Java"})
    EXPECT_THAT(lines, Contains(StartsWith(language + " AC ok, TLE ok, MLE ok")));
  EXPECT_THAT(lines, IsSupersetOf({"seccomp in force", "Lost not available", "Ready to judge."}));
  EXPECT_THAT(outcome.out, HasSubstr("install lost-compiler"));
}

TEST(Doctor, ExitsWith3IfALanguageIsMisjudged) {
  const Site site;
  write_file(site.data() / "languages.yaml", "odd: {like: c, extensions: [.odd], probes: {AC: 'not C'}}\n");
  const Outcome outcome = site.run({"doctor", "--json"});
  EXPECT_EQ(outcome.status, 3) << outcome;
  EXPECT_EQ(outcome.json().at("ok"), false);
  EXPECT_THAT(outcome.out, HasSubstr("a known AC got CE"));
}

TEST(Doctor, ReportsOnlyTheWallThatIsChosen) {
  const sandbox::Walls offered = shared_workbench().sandbox().walls();
  const auto walls_with = [](const char* choice) {
    return row_of(Site{}.json({"doctor"}, {.environment = {{"JUDGE_SANDBOX", choice}}}),
                  {"namespaces", "landlock_abi"});
  };
  EXPECT_EQ(walls_with("namespaces"), offered.namespaces ? "true 0" : "false 0");
  EXPECT_EQ(walls_with("landlock"), "false " + std::to_string(offered.landlock));
}

}  // namespace
}  // namespace judge::test
