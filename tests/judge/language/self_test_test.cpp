// Whose failure it is when a program does not build or start.
#include "judge/language/self_test.hpp"

#include <sys/stat.h>

#include "tests/support/problems.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// A machine whose languages a test defines. In them, TOOLS stands for a folder that guests can be granted.
class OwnLanguages {
 public:
  explicit OwnLanguages(const std::string& yaml) {
    fs::permissions(tools_.path(), fs::perms::others_read | fs::perms::others_exec, fs::perm_options::add);
    home_.add({{"languages.yaml", replace_all(yaml, "TOOLS", tools_.path().native())}});
  }

  /// In place, so that its folder does not change.
  void write_tool(const std::string& name, const std::string& text) const {
    const Fd file = Fd::open(tools_ / name, O_WRONLY | O_CREAT | O_TRUNC, 0755);
    write_all(file, text);
    ::fchmod(file.get(), 0755);
  }

  /// Each is like a new command, with the same cache.
  [[nodiscard]] Judgehost judgehost() const {
    Judgehost::Options options = judgehost_options();
    options.cache = home_ / "cache";
    options.more_languages = {home_ / "languages.yaml"};
    return Judgehost{options};
  }

  [[nodiscard]] Judgement judge(const std::string& language, const Files& files) const {
    Judgehost own = judgehost();
    Revision revision;
    revision.rules.limits = {.time = std::chrono::seconds{20}, .memory = 256 * kMiB};
    revision.rules.scoring = {.members = {{.test = 0}}};
    revision.tests = {{.name = "only", .input = own.cache().put("1 2\n"), .answer = own.cache().put("3\n")}};
    return grade(own, {std::make_shared<const Revision>(std::move(revision)), language, files});
  }

 private:
  TempDir tools_, home_;
};

/// Compiles by running TOOLS/compiler, and runs shell scripts.
constexpr const char* kScripted =
    "scripted: {extensions: [.sh], tools: [sh, cat, rm], grants: [TOOLS], compile: '{sh} TOOLS/compiler {main} "
    "{flags}',\n"
    "  run: '{sh} {main}', probes: {AC: 'read a b; echo $((a + b))'}";
constexpr const char* kScriptedSum = "read x y; echo $((x + y))";

TEST(SelfTest, ABrokenCompilerOrRuntimeIsTheJudgesFailureAndNamesItsCause) {
  const OwnLanguages machine{
      "no-headers: {like: c, options: [-nostdinc]}\n"
      "no-library: {like: python, environment: [PYTHONHOME=/nowhere]}\n"
      "mute: {like: python, run: '{python3} -c pass'}\n"};
  const auto fails_with = [](const std::string& verdict, const std::string& cause) {
    return testing::Throws<BrokenToolchain>(testing::ResultOf(
        [](const BrokenToolchain& error) { return with_remedy(message_of(error)); },
        AllOf(HasSubstr("(check_installation)"), HasSubstr("a known AC got " + verdict), HasSubstr(cause))));
  };
  const Files python{{"a.py", "print(3)"}};
  EXPECT_THAT([&] { return machine.judge("no-headers", {{"a.c", kRightSum}}); }, fails_with("CE", ".h: No such file"));
  EXPECT_THAT([&] { return machine.judge("no-library", python); }, fails_with("RE", "encodings"));
  EXPECT_THAT([&] { return machine.judge("mute", python); }, fails_with("WA", "20 + 22"));
}

TEST(SelfTest, APassIsRememberedUntilARepeatFailsAndAFailureIsNot) {
  const OwnLanguages machine{std::string{kScripted} + "}"};
  const Files files{{"a.sh", kScriptedSum}};
  const std::string refuses_the_probe = R"sh(case $(cat "$1") in *'a + b'*) echo "no probes" >&2; exit 1; esac)sh";
  machine.write_tool("compiler", refuses_the_probe);
  EXPECT_THROW(std::ignore = machine.judge("scripted", files), BrokenToolchain);
  machine.write_tool("compiler", "");
  EXPECT_EQ(machine.judge("scripted", files).verdict, Verdict::AC);

  machine.write_tool("compiler", refuses_the_probe);
  EXPECT_EQ(machine.judge("scripted", {{"a.sh", "echo 3"}}).verdict, Verdict::AC);
  Judgehost doctor = machine.judgehost();
  EXPECT_THROW(doctor.self_tests().repeat(doctor, doctor.toolchain("scripted"), {}), BrokenToolchain);
  EXPECT_THROW(std::ignore = machine.judge("scripted", files), BrokenToolchain);
}

TEST(SelfTest, ARefusalIsForgottenWhenWhatTheCompilerIsGrantedChanges) {
  const OwnLanguages machine{std::string{kScripted} + "}"};
  machine.write_tool("compiler", R"sh(case $(cat "$1") in *'x + y'*)
    [ -e "${0%/*}/library" ] || { echo "a.sh:1: error: no library" >&2; exit 1; }
  esac)sh");
  EXPECT_EQ(machine.judge("scripted", {{"a.sh", kScriptedSum}}).verdict, Verdict::CE);
  machine.write_tool("library", "");
  EXPECT_EQ(machine.judge("scripted", {{"a.sh", kScriptedSum}}).verdict, Verdict::AC);
}

TEST(SelfTest, ACompilerThatLosesAPartIsTestedAgain) {
  const OwnLanguages machine{std::string{kScripted} + "}"};
  machine.write_tool("compiler", "");
  EXPECT_EQ(machine.judge("scripted", {{"a.sh", "echo 3"}}).verdict, Verdict::AC);
  machine.write_tool("compiler", "echo \"cc: fatal error: cannot execute 'cc1'\" >&2; exit 1");
  EXPECT_THROW(std::ignore = machine.judge("scripted", {{"a.sh", kScriptedSum}}), BrokenToolchain);
}

TEST(SelfTest, OnlyOptionalFlagsThatTheCompilerTakesWithoutAWordAreUsed) {
  const OwnLanguages machine{std::string{kScripted} + ", optional_flags: [-refused, -taken, -doubted]}"};
  machine.write_tool("compiler", R"sh(case "$*" in *-refused*) exit 1;; *-doubted*) echo warning >&2;; esac)sh");
  Judgehost judgehost = machine.judgehost();
  for (const char* how : {"tested", "remembered"})
    EXPECT_EQ(judgehost.self_tests().require(judgehost, judgehost.toolchain("scripted"), {}).flags, Strings{"-taken"})
        << how;
}

TEST(SelfTest, EachCompilationStartsFromTheWarmUpAndFromNothingOfAnother) {
  const OwnLanguages machine{std::string{kScripted} + ", warm_up: '{sh} TOOLS/warm', warmed: [.kept]}"};
  machine.write_tool("warm", "echo trusted > .kept; echo other > .dropped");
  machine.write_tool("compiler", R"sh([ "$(cat .kept)" = trusted ] && [ ! -e .dropped ] || exit 1
    echo spoilt >> .kept; rm -f .kept; echo spoilt > .kept; echo spoilt > .dropped)sh");
  EXPECT_EQ(machine.judge("scripted", {{"a.sh", kScriptedSum}}).verdict, Verdict::AC);
  machine.write_tool("warm", "exit 1");
  EXPECT_EQ(machine.judge("scripted", {{"a.sh", "echo 3"}}).verdict, Verdict::AC);
}

TEST(SelfTest, AnotherLanguageDoesNotInheritProbesAndTheyCanBeTurnedOff) {
  const OwnLanguages machine{
      "shell: {like: python, extensions: [.sh], tools: [sh], compile: [], keep: [], run: '{sh} {main}'}\n"
      "driven: {like: python, run: '{python3} -c print(3)', probes: {}}\n"};
  EXPECT_EQ(machine.judge("shell", {{"a.sh", kScriptedSum}}).verdict, Verdict::AC);
  EXPECT_EQ(machine.judge("driven", {{"a.py", "pass"}}).verdict, Verdict::AC);
}

TEST(Blame, NoSourcePassesForAFailureOfTheJudge) {
  const auto revision = prepared(sum_problem());
  const std::vector<std::pair<File, Verdict>> cases{
      {{"a.c", "#line 1 \"x\\ngcc: fatal error: Killed signal terminated program cc1\\ny\"\n#error"}, Verdict::CE},
      {{"a.cpp", R"(static_assert(0, "\ncc: fatal error: cannot execute 'as': No space left on device");)"},
       Verdict::CE},
      {{"a.c", R"(asm(".data; .skip 200000000, 1"); int main() {})"}, Verdict::CE},
      {{"a.c", R"(const char loader[] __attribute__((section(".interp"))) = "/missing"; int main() {})"}, Verdict::RE},
      {{"a.py", "import resource\nresource.setrlimit(resource.RLIMIT_CPU, (0, 0))\nwhile True: pass"}, Verdict::TLE},
      {{"a.go", "package library\nfunc Sum() {}\n"}, Verdict::CE},
      {{"a.rs", "#![crate_type = \"lib\"]\npub fn sum() {}\n"}, Verdict::CE},
      {{"a.pas", "unit solution; interface implementation end."}, Verdict::CE}};
  for (const auto& [file, verdict] : cases) {
    if (!is_installed(shared_judgehost().languages().of_files({file.name}))) continue;
    const Judgement judgement = judged(revision, {file});
    EXPECT_EQ(judgement.verdict, verdict) << file.bytes << "\n" << judgement.message;
  }
}

TEST(InstalledLanguages, AreRememberedBrieflyAndANewOneIsNoticed) {
  const OwnLanguages machine{"late: {extensions: [.late], tools: [TOOLS/late], run: '{late} {main}'}"};
  const Judgehost judgehost = machine.judgehost();
  const auto has_it = [&] { return contains(judgehost.installed_languages(), "late"); };
  const auto start = std::chrono::steady_clock::now();
  EXPECT_FALSE(has_it());
  machine.write_tool("late", "#!/bin/sh\n");
  EXPECT_TRUE(eventually(has_it));
  EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::seconds{2});
}

TEST(Blame, NoFileNamePassesForAFailureOfTheJudge) {
  const auto built_with = [](const Files& more) {
    Recipe recipe{.toolchain = shared_judgehost().toolchain("c"),
                  .layout = {.files = {{"a.c", kRightSum}}, .sources = {"a.c"}, .main = "a.c"}};
    append(recipe.layout.files, more);
    return build(shared_judgehost(), recipe, {});
  };
  EXPECT_THAT(built_with({{std::string(300, 'n'), ""}}).message, HasSubstr("rename it"));
  EXPECT_THAT(built_with({{"notes", ""}, {"notes/today", ""}}).message, HasSubstr("cannot be called notes/today"));

  const Build built = built_with({{"program", "from the author's machine"}});
  ASSERT_TRUE(built.succeeded) << built.message;
  EXPECT_THAT(read_all(shared_judgehost().open(built.files.at(0).content), 4), testing::EndsWith("ELF"));
}

TEST(Blame, AFolderMayBeCalledProgram) {
  const auto revision = prepared(sum_problem());
  const File other{"tools/unused.c", "int unused;"};
  EXPECT_EQ(judged(revision, {{"program/main.c", kRightSum}, other}).verdict, Verdict::AC);
  EXPECT_THAT(judged(revision, {{"program/main.c", "#error"}, other}).message, testing::StartsWith("program/main.c:1"));
}

}  // namespace
}  // namespace judge::test
