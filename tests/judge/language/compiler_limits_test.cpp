// A source that takes its compiler past a limit is refused, in words that name the limit.
#include "judge/language/compiler_limits.hpp"

#include "judge/language/build.hpp"
#include "tests/support/fixtures.hpp"

namespace judge::test {
namespace {

using namespace std::chrono_literals;

Build built_within(Judgehost& judgehost, const std::string& language, const File& file, const sandbox::Limits& limits) {
  const auto toolchain = judgehost.toolchain(language);
  return build(judgehost, {.toolchain = toolchain, .layout = lay_out(toolchain->language, {file}), .limits = limits},
               {});
}

TEST(CompilerLimits, HoldInEveryLanguageThatIsNotSecondary) {
  sandbox::Limits no_time = kCompilerLimits;
  no_time.cpu = 1ms;
  sandbox::Limits no_memory = kCompilerLimits;
  no_memory.memory = kMiB;
  for (const Language* language : shared_judgehost().languages().all()) {
    if (language->secondary) continue;  // Some check a source within even these limits.
    if (language->internal || (language->variant && language->id != "pypy") || !is_installed(*language)) continue;
    const File file{"limited" + language->extensions.front(), language->probes.at(Verdict::AC) + "\n\n"};
    EXPECT_THAT(built_within(shared_judgehost(), language->id, file, no_time).message,
                testing::StartsWith("the compiler took more than 1 ms of CPU time"))
        << language->id;
    EXPECT_THAT(built_within(shared_judgehost(), language->id, file, no_memory).message,
                testing::StartsWith("the compiler needed more than 1 MB of memory"))
        << language->id;
  }
}

class HungrySources : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    Judgehost::Options options = judgehost_options();
    if (GetParam() == "namespaces")
      options.barriers.landlock = 0;
    else
      options.barriers.namespaces = false;
    const sandbox::Barriers offered = shared_judgehost().sandbox().barriers();
    if (GetParam() == "namespaces" ? !offered.namespaces : !offered.landlock)
      GTEST_SKIP() << "this host does not offer " << GetParam();
    judgehost_.emplace(options);
  }

  std::string refusal(const std::string& source) {
    return built_within(*judgehost_, "c", {"a.c", source}, limits).message;
  }

  sandbox::Limits limits = kCompilerLimits;

 private:
  std::optional<Judgehost> judgehost_;
};

INSTANTIATE_TEST_SUITE_P(Each, HungrySources, testing::Values("namespaces", "landlock"),
                         [](const auto& wall) { return wall.param; });

/// Expands to ten to the power of twelve copies of `text`.
std::string macro_bomb(const std::string& text) {
  const std::string source = "#define T(x) x x x x x x x x x x\n#define M(x) T(T(T(T(T(T(x))))))\n";
  return source + "M(M(" + text + "))";
}

TEST_P(HungrySources, Time) {
  limits.cpu = 300ms;
  // The assembler, which is not the compiler's first process, does the work.
  EXPECT_THAT(refusal(R"(asm(".rept 30000\n.rept 30000\n.endr\n.endr\n");)"),
              testing::StartsWith("the compiler took more than 300 ms of CPU time"));
}

TEST_P(HungrySources, Waiting) {
  limits.idle = 200ms;
  EXPECT_THAT(refusal("#include \"/dev/stderr\"\n"),
              testing::StartsWith("the compiler did nothing for more than 200 ms"));
}

TEST_P(HungrySources, Memory) {
  limits.memory = 96 * kMiB;
  EXPECT_THAT(refusal(macro_bomb(";")), testing::StartsWith("the compiler needed more than 96 MB of memory"));
}

TEST_P(HungrySources, OneLargeFile) {
  limits.file_size = 4 * kMiB;
  EXPECT_THAT(refusal(R"(asm(".data; .skip 5000000, 1"); int main() {})"),
              testing::StartsWith("the compiler wrote more than 4 MB to one file"));
}

TEST_P(HungrySources, ScratchSpace) {
  limits.scratch = 4 * kMiB;
  EXPECT_THAT(refusal(R"(asm(".data; .skip 5000000, 1"); int main() {})"),
              testing::StartsWith("the compiler needed more than its scratch space: 4 MB"));
}

/// Its compiler runs the source as a shell script, with `-quick` as the argument when it takes the shortcut.
class TwoTries : public testing::Test {
 protected:
  static Judgehost::Options options_for(const TempDir& home) {
    Judgehost::Options options = judgehost_options();
    options.more_languages = {home / "languages.yaml"};
    return options;
  }

  Build built(const std::string& script) {
    sandbox::Limits limits = kCompilerLimits;
    limits.cpu = 1s;
    limits.idle = 200ms;
    return built_within(judgehost_, "twice", {"a.sh", script}, limits);
  }

 private:
  TempDir home_{{{"languages.yaml",
                  "twice: {extensions: [.sh], tools: [sh], compile: '{sh} {main} {flags}', run: '{sh} {main}',\n"
                  "  linkers: [sh -quick]}"}}};
  Judgehost judgehost_{options_for(home_)};
};

/// Goes on until the shell has had 60 ticks of CPU time.
constexpr const char* kSpend600Ms =
    "until read -r _ _ _ _ _ _ _ _ _ _ _ _ _ u s _ </proc/self/stat && [ $((u + s)) -ge 60 ]; do :; done\n";

TEST_F(TwoTries, WhatFailsWithAShortcutIsCompiledWithout) { EXPECT_TRUE(built("[ \"$1\" != -quick ]").succeeded); }

TEST_F(TwoTries, ThereIsNoSecondOnceTheTimeIsUp) {
  EXPECT_THAT(built("while [ \"$1\" = -quick ]; do :; done").message, testing::HasSubstr("more than 1 s of CPU time"));
  EXPECT_THAT(built("[ \"$1\" != -quick ] || read -r _ </dev/stderr").message, testing::HasSubstr("did nothing"));
}

TEST_F(TwoTries, ShareTheLimit) {
  EXPECT_TRUE(built(kSpend600Ms).succeeded);
  EXPECT_THAT(
      built(std::string{kSpend600Ms} + "echo mistaken >&2; [ \"$1\" != -quick ]").message,
      testing::AllOf(testing::HasSubstr("more than 1 s of CPU time in two tries"), testing::HasSubstr("mistaken")));
}

}  // namespace
}  // namespace judge::test
