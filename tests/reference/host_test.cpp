#include <gmock/gmock.h>

#include <algorithm>

#include "tests/reference/bundled_problem.hpp"
#include "tests/reference/plugin_folder.hpp"

namespace reference_test {
namespace {

void expect_failure(const Outcome& outcome, const std::string& message) {
  EXPECT_EQ(outcome.status, 2) << message;
  EXPECT_THAT(outcome.err, testing::HasSubstr(message));
}

struct PluginHost : testing::Test {
  PluginFolder plugins;
  std::string coins = bundled_library("false-coin");

  /// Builds a plugin whose table has room to grow and starts with `members`, which may name the function `role`.
  void build(const std::string& members, const std::string& role_body = "return JUDGE_OK;") const {
    plugins.build_c(R"(
      #include <judge/plugin.h>
      int role(const judge_host* host, const char* input, size_t length) {
        (void)host, (void)input, (void)length;)" +
                    role_body + R"(
      }
      static const struct { judge_plugin known; void* later[4]; } table = {.known = {)" +
                    members + R"(}};
      const judge_plugin* judge_plugin_entry(void) { return &table.known; }
    )");
  }
};

TEST_F(PluginHost, ListsRoles) {
  for (const char* name : {"false-coin", "tic-tac-toe"})
    EXPECT_EQ(plugins.host(bundled_library(name), "roles").out, "solve\nvalidate\ngenerate\nshrink\n");
}

TEST_F(PluginHost, Solves) {
  const Outcome solved = plugins.host(coins, "solve", "3 1\n1 1 2\n=\n");
  EXPECT_EQ(solved.status, 0);
  EXPECT_EQ(solved.out, "3\n");
  EXPECT_EQ(solved.err, "");
}

TEST_F(PluginHost, ValidatesByExitStatus) {
  EXPECT_EQ(plugins.host(coins, "validate", "3 1\n1 1 2\n=\n").status, 0);
  const Outcome rejected = plugins.host(coins, "validate", "3 1\n1 1 1\n=\n");
  EXPECT_EQ(rejected.status, 1);
  EXPECT_EQ(rejected.out, "");
  EXPECT_EQ(rejected.err, "line 2: a coin is on the scale twice\n");
}

TEST_F(PluginHost, PassesTheWholeSeedAndTheSize) {
  EXPECT_EQ(plugins.host(coins, "generate 18446744073709551615 9").out,
            BundledProblem{"false-coin"}.generate(18446744073709551615U, 9));
}

TEST_F(PluginHost, EndsEachCandidateWithANul) {
  const std::string input = "4 2\n1 1 2\n<\n1 3 1\n>\n";
  std::string expected;
  for (const std::string& candidate : BundledProblem{"false-coin"}.shrink(input)) expected += candidate + '\0';
  ASSERT_FALSE(expected.empty());
  EXPECT_EQ(plugins.host(coins, "shrink", input).out, expected);
}

TEST_F(PluginHost, LimitsCandidatesInNumberAndBytes) {
  build("1, sizeof(judge_plugin), role, 0, 0, role",
        "for (int i = 0; i < 1000; ++i) { host->write(host->context, input, length); } return JUDGE_OK;");
  for (const auto& [length, candidates] : {std::pair{1U, 400}, {1U << 20, 3}, {5U << 20, 1}}) {
    const Outcome shrunk = plugins.host("plugin.so", "shrink", std::string(length, 'a'));
    EXPECT_EQ(shrunk.status, 0);
    EXPECT_EQ(std::ranges::count(shrunk.out, '\0'), candidates);
  }
  expect_failure(plugins.host("plugin.so", "shrink", {'a', '\0'}), "NUL");
}

TEST_F(PluginHost, RefusesBadArguments) {
  for (const char* arguments : {"", "guess", "solve 1", "roles 1", "generate 1", "generate 1 2 3"})
    expect_failure(plugins.host(coins, arguments), "usage:");
  for (const char* arguments : {"generate -1 1", "generate 1x 1", "generate 18446744073709551616 1"})
    expect_failure(plugins.host(coins, arguments), "SEED");
  for (const char* arguments : {"generate 1 0", "generate 1 101"})
    expect_failure(plugins.host(coins, arguments), "from 1 to 100");
}

TEST_F(PluginHost, FailsOnAnInputThatCannotBeSolved) {
  expect_failure(plugins.host(coins, "solve", "3 1\n1 1 9\n=\n"), "solve refused the input: line 2");
}

TEST_F(PluginHost, FailsWhenTheOutputIsLost) {
  expect_failure(plugins.host(coins, "generate 1 1 >&-"), "cannot write the output");
}

TEST_F(PluginHost, RefusesWhatIsNotAPlugin) {
  expect_failure(plugins.host("absent.so", "roles"), "cannot load");
  expect_failure(plugins.host(JUDGE_SOURCE_DIR "/docs/plugins.md", "roles"), "-shared -fPIC");
  plugins.build_c("int something_else;\n");
  expect_failure(plugins.host("plugin.so", "roles"), "JUDGE_PLUGIN(...)");
}

TEST_F(PluginHost, RefusesATableThatItCannotUse) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"JUDGE_PLUGIN_ABI + 1, sizeof table, role, 0, 0, 0", "upgrade the judge"},
      {"0, sizeof table, role, 0, 0, 0", "does not describe itself"},
      {"1, 0, role, 0, 0, 0", "does not describe itself"},
      {"1, sizeof table, 0, role, 0, 0", "no solve role"},
  };
  for (const auto& [members, message] : cases) {
    build(members);
    expect_failure(plugins.host("plugin.so", "roles"), message);
  }
}

TEST_F(PluginHost, TakesShorterAndLongerTables) {
  build("1, offsetof(judge_plugin, validate), role, role, 0, role");
  EXPECT_EQ(plugins.host("plugin.so", "roles").out, "solve\n");
  build("1, sizeof table, role, role, 0, role");
  EXPECT_EQ(plugins.host("plugin.so", "roles").out, "solve\nvalidate\nshrink\n");
}

TEST_F(PluginHost, NamesAMissingRole) {
  build("1, sizeof(judge_plugin), role, 0, 0, 0");
  expect_failure(plugins.host("plugin.so", "validate"), "no validate role");
  expect_failure(plugins.host("plugin.so", "generate 1 1"), "no generate role");
  expect_failure(plugins.host("plugin.so", "shrink"), "no shrink role");
}

TEST_F(PluginHost, ReportsAnExceptionAsThePluginsFailure) {
  plugins.build_cpp(R"(
    #include <judge/plugin.hpp>
    using judge::plugin::Reader;
    JUDGE_PLUGIN(.solve = [](Reader&) -> std::string { throw 42; },
                 .validate = [](Reader&) { throw std::logic_error{"out of ideas"}; })
  )");
  expect_failure(plugins.host("plugin.so", "solve"), "not a std::exception");
  expect_failure(plugins.host("plugin.so", "validate"), "validate failed: out of ideas");
}

}  // namespace
}  // namespace reference_test
