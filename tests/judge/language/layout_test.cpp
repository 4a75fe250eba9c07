#include "judge/language/layout.hpp"

#include "tests/support/fixtures.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Layout laid_out(const std::string& language, const Files& files, const Files& supplied = {}) {
  return lay_out(shared_judgehost().languages().at(language), files, supplied);
}

}  // namespace

TEST(Languages, AreToldByExtensionsAsStudentsSpellThem) {
  const Languages& languages = shared_judgehost().languages();
  for (const auto& [file, id] :
       Tree{{"FalseCoin.CPP", "cpp"}, {"main.cpp.txt", "cpp"}, {"a.C", "cpp"}, {"MAIN.C", "c"}, {"x.py ", "python"}})
    EXPECT_EQ(languages.of_files({file, "notes.txt"}).id, id) << file;
  EXPECT_EQ(languages.at("C++17").id, "cpp17");
  EXPECT_THAT(refusal_of([&] { std::ignore = languages.of_files({"a.c", "b.py"}); }), HasSubstr("(state_language)"));
}

TEST(Languages, AUsersFileAddsAndChangesThem) {
  const TempDir folder{{{"good.yaml", "strict: {like: c, options: [-Werror]}\ncpp: {options: [-std=c++14]}"},
                        {"bad.yaml", "x:\n  extentions: [.x]"}}};
  const Languages languages{{built_installation().languages(), folder / "good.yaml"}};
  EXPECT_EQ(languages.of_file("a.c")->id, "c");
  EXPECT_THAT(languages.at("strict").options, ElementsAre("-Werror"));
  EXPECT_THAT(languages.of_file("a.cpp")->options, ElementsAre("-std=c++14"));
  EXPECT_THAT(refusal_of([&] { Languages{{folder / "bad.yaml"}}; }),
              HasSubstr("bad.yaml:2: unknown key `extentions`; did you mean `extensions`?"));
}

TEST(Languages, AGrantThatHoldsASecretIsRefused) {
  const TempDir folder{{{"course/problems/a/tests/1.ans", "3"}}};
  folder.add({{"wide.yaml", "c: {grants: ['" + (folder / "course").string() + "']}"}});
  Judgehost::Options options = judgehost_options();
  options.more_languages = {folder / "wide.yaml"};
  Judgehost judgehost{options};
  judgehost.toolchain("c");
  EXPECT_THAT(refusal_of([&] { judgehost.keep_secret(folder / "course/problems/a"); }), HasSubstr("could read"));
  options.secrets = {folder / "course/data"};
  EXPECT_THAT(refusal_of([&] { Judgehost{options}.toolchain("c"); }), HasSubstr("could read"));
}

TEST(Layout, NoNameLeavesTheFolderOrPassesForAnOption) {
  EXPECT_THAT(laid_out("c", {{"../../x.c", ""}, {"/etc/-o.c", ""}, {"..\\@y.c.TXT", ""}}).sources,
              ElementsAre("x.c", "etc/_o.c", "_y.c"));
  EXPECT_THAT(laid_out("python", {{"random.py", "import random"}}).sources, ElementsAre("solution.py"));
}

TEST(Layout, ASourceThatIsIncludedIsNotCompiledAgain) {
  EXPECT_THAT(
      laid_out("cpp",
               {{"a.cpp", "#include \"b.cpp\"\nint main() {}"}, {"b.cpp", ""}, {"c.cpp", "// #include \"a.cpp\""}})
          .sources,
      ElementsAre("a.cpp", "c.cpp"));
}

TEST(Layout, PythonStartsFromTheFileThatNothingImportsAndDoesNotGuess) {
  EXPECT_EQ(
      laid_out("python", {{"tools.py", "if __name__ == '__main__': pass"}, {"run.py", "from tools import f"}}).main,
      "run.py");
  EXPECT_EQ(laid_out("python", {{"Main.py", ""}, {"other.py", ""}}).main, "Main.py");
  EXPECT_THAT(laid_out("python", {{"a.py", ""}, {"b.py", ""}}).error, HasSubstr("a.py, b.py"));
}

TEST(Layout, JavaIsNamedByItsCodeAndNotByItsCommentsOrFile) {
  const Layout layout = laid_out("java", {{"hw-1.java", R"(/* public class Old */ package a.b;
    class Helper { String s = "public class No {"; Object c = Helper.class; }
    public final class Outer { static class Inner { public static void main(String[] x) {} } })"}});
  EXPECT_THAT(layout.sources, ElementsAre("a/b/Outer.java"));
  EXPECT_EQ(layout.main, "a.b.Outer$Inner");
}

}  // namespace judge::test
