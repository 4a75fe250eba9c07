#include "judge/language/likeness.hpp"

#include "tests/support/fixtures.hpp"

namespace judge::test {
namespace {

std::string likelier_than(const std::string& language, const std::string& source) {
  return likelier_family(source, shared_judgehost().languages().at(language)).value_or("");
}

/// With each language chosen in turn. C is at home in C++.
void expect_told_from_all_others(const std::string& source, const Language& own) {
  for (const Language* chosen : shared_judgehost().languages().all()) {
    if (chosen->secondary) continue;  // The form never doubts the choice of one.
    const bool fits = chosen->family == own.family || (own.family == "c" && chosen->family == "cpp");
    EXPECT_EQ(likelier_than(chosen->id, source), fits ? "" : own.family) << "as " << chosen->id << ":\n" << source;
  }
}

TEST(Likeness, TellsEachLanguageFromEachOther) {
  for (const Language* language : shared_judgehost().languages().all())
    if (!language->variant && !language->secondary)
      expect_told_from_all_others(language->probes.at(Verdict::AC), *language);
}

TEST(Likeness, TellsTheLanguageOfEachBundledSolution) {
  size_t count = 0;
  for (const Path& file : files_below(Path{JUDGE_SOURCE_DIR} / "problems")) {
    const Language* language = shared_judgehost().languages().of_file(file);
    if (!language || !has(file.native(), "/submissions/")) continue;
    expect_told_from_all_others(read_file(file, kMiB), *language);
    ++count;
  }
  EXPECT_GT(count, 40U);
}

TEST(Likeness, NeedsLittleButIgnoresCommentsAndStrings) {
  EXPECT_EQ(likelier_than("cpp", "print(42)"), "python");
  EXPECT_EQ(likelier_than("cpp", "def add(a, b):\n  return a + b"), "python");
  EXPECT_EQ(likelier_than("python", "int add(int a, int b) { return a + b; }"), "c");
  EXPECT_EQ(likelier_than("c", "BEGIN WriteLn(42) END."), "pascal");
  EXPECT_EQ(likelier_than("java", "int add(int a, int b) { return a + b; }"), "");
  EXPECT_EQ(likelier_than("cpp", "/*\ndef f():\n  print(input())\n*/ auto x = R\"(\nimport sys\n)\";"), "");
  EXPECT_EQ(likelier_than("python", "'''\n#include <iostream>\nint main() { return 0; }\n'''"), "");
  EXPECT_EQ(likelier_than("go", ""), "");
}

TEST(Likeness, DoubtsALanguageThatACourseAddsOnlyOnManySigns) {
  const Language kotlin{.id = "kotlin", .family = "kotlin"};
  EXPECT_EQ(likelier_family("import java.util.*\nfun main() {\n  print(Scanner(System.`in`).next())\n}", kotlin),
            std::nullopt);
  EXPECT_EQ(likelier_family("a, b = map(int, input().split())\nprint(a + b)", kotlin), "python");
}

}  // namespace
}  // namespace judge::test
