#include "tests/support/packages.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kDaInCp1251 = "\xE4\xE0";

Tree own_problem(const std::string& keys, const Tree& more) {
  return merged({{{"problem.yaml", "limits: {time: 5s, memory: 256MB}\n" + keys}}, parrot_test("tests/1", true), more});
}

TEST(NeededGroups, OneThatWasSkippedOrNeverReachedHasNotPassed) {
  const Tree tests = merged({parrot_test("tests/bad", false), parrot_test("tests/2", true)});
  const std::string last = "  - {name: last, points: 70, tests: [2], needs: [inner]}\n";
  const std::string failing = "{name: first, points: 10, tests: [bad]}";
  const std::string inner = "{name: inner, points: 20, tests: [1]}";
  EXPECT_EQ(
      result_on(own_problem("groups:\n  - " + failing + "\n  - {name: a, needs: [first], groups: [{name: b, groups: [" +
                                inner + "]}]}\n" + last,
                            tests)),
      "WA 0/100");
  EXPECT_EQ(result_on(own_problem(
                "groups:\n  - {name: a, scoring: all, groups: [" + failing + ", " + inner + "]}\n" + last, tests)),
            "WA 0/100");
}

TEST(SuppliedFolders, HeadersAndDataAreFoundWithOrWithoutTheFolder) {
  const Tree kit{{"kit/say.h", "void say(const char*);\n"},
                 {"kit/say.c", "#include <stdio.h>\n#include \"say.h\"\nvoid say(const char* s) { puts(s); }\n"},
                 {"kit/word.dat", "yes"}};
  const std::string source = R"(#include <stdio.h>
#include "FOLDERsay.h"
int main() { char s[9]; fgets(s, 9, fopen("FOLDERword.dat", "r")); say(s); })";
  for (const char* folder : {"", "kit/"})
    EXPECT_EQ(result_on(own_problem("files: [kit]", kit), {{"a.c", replace_all(source, "FOLDER", folder)}}),
              "AC 100/100")
        << folder;
}

TEST(SuppliedFolders, ModulesStayInTheirFolderOnlyIfTheyAreImportedThroughIt) {
  for (const std::string line : {"from kit.words import WORD", "from words import WORD  # see kit/words.py",
                                 "from kit import words\nWORD = words.WORD"}) {
    const Tree files{{"main.py", line + "\nimport solution\nsolution.say(WORD)\n"}, {"kit/words.py", "WORD = 'yes'\n"}};
    EXPECT_EQ(result_on(own_problem("files: [main.py, kit]", files), {{"a.py", "say = print\n"}}), "AC 100/100")
        << line;
  }
}

TEST(SuppliedFolders, AProblemsOwnProgramFindsAHeaderByItsPath) {
  const Tree files{{"ref.c", "#include <stdio.h>\n#include \"kit/word.h\"\nint main() { puts(WORD); }"},
                   {"kit/word.h", "#define WORD \"yes\"\n"},
                   {"tests/2.in", "yes\n"}};
  EXPECT_EQ(result_on(own_problem("reference: [ref.c, kit/word.h]", files)), "AC 100/100");
}

TEST(StatedEncoding, AppliesToTestsStatementsProgramsAndTheTitle) {
  const std::string da = kDaInCp1251;
  const Tree files = own_problem("encoding: cp1251\nreference: ref.c\ntitle: " + da,
                                 {{"statement.md", da},
                                  {"ref.c", "#include <stdio.h>\nint main() { puts(\"" + da + "\"); }"},
                                  {"tests/1.in", "да\n"},
                                  {"tests/1.ans", da + "\r\n"},
                                  {"tests/2.in", da}});
  const auto revision = prepared(files);
  EXPECT_EQ(translated(revision->title), "да");
  EXPECT_EQ(translated(revision->statement), "да");
  EXPECT_EQ(result_on(files), "AC 100/100");
  EXPECT_THAT(warnings_about(files), IsEmpty());
  EXPECT_THAT(refusal_to_load(own_problem("encoding: elvish", {})), HasSubstr("problem.yaml:2: there is no encoding"));
}

TEST(StatedEncoding, TheCacheHidesNeitherAGuessNorAChangeOfIt) {
  const TempDir folder{own_problem("", {{"tests/1.ans", "\xEC\xE8\xF0"}})};
  ASSERT_TRUE(eventually([&] { return !stamp_of(folder / "tests/1.ans").empty(); }));
  const auto answer_and_warnings = [&](const std::string& keys) {
    folder.add({{"problem.yaml", own_problem(keys, {}).at("problem.yaml")}});
    Strings found;
    const Revision revision = prepare(shared_judgehost(), loaded(folder.path()), {}, nullptr,
                                      [&](const Message& one) { found.push_back(with_remedy(one)); });
    found.insert(found.begin(), read_all(shared_judgehost().open(revision.tests.at(0).answer)));
    return found;
  };
  for (int round = 0; round < 2; ++round) {
    EXPECT_THAT(answer_and_warnings(""),
                ElementsAre("ìèð", AllOf(HasSubstr("1.ans"), HasSubstr("windows-1252"), HasSubstr("`encoding:"))));
    EXPECT_THAT(answer_and_warnings("encoding: cp1251"), ElementsAre("мир"));
    EXPECT_THAT(answer_and_warnings("encoding: cp1250"), ElementsAre("ěčđ"));
  }
}

TEST(FilesBesideTests, ThoseThatPlayNoPartAreNamed) {
  EXPECT_THAT(warnings_about(own_problem("", {{"tests/README", ""}, {"tests/make.py", ""}, {"tests/Thumbs.db", ""}})),
              IsEmpty());
  EXPECT_THAT(warnings_about(own_problem("", {{"tests/1.cmd", ""}, {"tests/1.log", ""}, {"tests/1.data/a.csv", ""}})),
              ElementsAre(HasSubstr("ignoring 1.cmd, 1.data/a.csv, 1.log")));
}

}  // namespace
}  // namespace judge::test
