// What each value of JUDGE_SANDBOX keeps from a submission. The sandbox's own tests go through the other ways out.
#include "tests/end_to_end/common.hpp"

namespace judge::test {
namespace {

class UnderWall : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    const sandbox::Barriers barriers = shared_judgehost().sandbox().barriers();
    if ((GetParam() == "namespaces" && !barriers.namespaces) || (GetParam() == "landlock" && !barriers.landlock))
      GTEST_SKIP() << "this host does not offer " << GetParam();
    write_file(site.home() / "canary", "tweet\n");
    ASSERT_EQ(submit_source(kRightSum).at("verdict"), "AC");
    // File permissions must not be what stops a guest.
    for (const Path& secret : secrets()) fs::permissions(secret, fs::perms::others_read, fs::perm_options::add);
  }

  std::vector<Path> secrets() const {
    return {site / "sum/tests/3.ans", site.data() / "judge.db", site.home() / "canary", site / "right.c"};
  }

  Json submit_source(const std::string& source) const {
    site.add({{"probe.c", source}});
    return site.json({"submit", "sum", "probe.c"}, {.environment = {{"JUDGE_SANDBOX", GetParam()}}});
  }

  const Site site{sum_with_solutions()};
};

TEST_P(UnderWall, ASolutionCannotOpenAnswersTheDatabaseOrOtherFiles) {
  std::string source = "#include <stdio.h>\n#include <stdlib.h>\n__attribute__((constructor)) void peek() {\n";
  for (const Path& secret : secrets()) source += "  if (fopen(\"" + secret.native() + "\", \"r\")) exit(__LINE__);\n";
  const Json submission = submit_source(source + "  if (getenv(\"JUDGE_DATA\")) exit(__LINE__);\n}\n" + kRightSum);
  EXPECT_EQ(submission.at("verdict"), "AC") << submission;
}

TEST_P(UnderWall, ACompilationCannotIncludeAnswersTheDatabaseOrOtherFiles) {
  for (const Path& secret : secrets()) {
    const Json submission = submit_source("#include \"" + secret.native() + "\"\n");
    EXPECT_EQ(submission.at("verdict"), "CE");
    EXPECT_THAT(text_of(submission.at("message")),
                ContainsRegex(secret.filename().native() + ": (No such file or directory|Permission denied)"));
  }
}

INSTANTIATE_TEST_SUITE_P(Each, UnderWall, testing::Values("namespaces", "landlock", "both"),
                         [](const auto& wall) { return wall.param; });

TEST(Barriers, CannotBeTurnedOff) {
  EXPECT_THAT(
      Site{sum_with_solutions()}.refusal({"submit", "sum", "right.c"}, {.environment = {{"JUDGE_SANDBOX", "none"}}}),
      HasSubstr("namespaces or landlock"));
}

}  // namespace
}  // namespace judge::test
