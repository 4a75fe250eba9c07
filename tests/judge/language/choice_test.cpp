#include "judge/language/choice.hpp"

#include "judge/language/layout.hpp"
#include "tests/support/fixtures.hpp"

namespace judge::test {

class ChoiceOfStart : public testing::Test {
 protected:
  static Layout of(const std::string& language, const Files& files, const Files& supplied = {}) {
    return lay_out(shared_judgehost().languages().at(language), files, supplied, {.problem = "sum"});
  }
  /// The start by its author's name for it, or the complaint.
  static std::string start(const Files& files, const Files& supplied = {}) {
    const Layout layout = of("python", files, supplied);
    return layout.error.empty() ? layout.original_name(layout.main) : layout.error;
  }

  const std::string whole = "print(sum(map(int, input().split())))\n";
  const std::string guard = "if __name__ == '__main__':\n  ";
  const std::string adder = "def add(a, b): return a + b\n";
};

TEST_F(ChoiceOfStart, OneThatReadsThroughAnotherFileIsNoDemonstration) {
  for (const std::string name : {"main.py", "hw.py", "check.py"})
    EXPECT_EQ(start({{name, "from reader import nums; assert nums; print(sum(nums))"},
                     {"reader.py", "nums = list(map(int, input().split()))"}}),
              name);
  EXPECT_EQ(start({{"a.py", "from hw import add\nassert add(1, 1) == 2"}, {"hw.py", adder + whole}}), "hw.py");
}

TEST_F(ChoiceOfStart, OneThatOnlyTriesOutAFunctionIsNotTheProgram) {
  const std::string program =
      "import sys\ninput = sys.stdin.readline\n" + adder + "def main():\n  " + whole + guard + "main()";
  for (const std::string name : {"sum", "main", "hw"})
    EXPECT_EQ(start({{name + ".py", program},
                     {"x.py", "from " + name + " import add\ndef main(): print(add(2, 2))\nmain()"}}),
              name + ".py");
  for (const std::string call : {"import game; game.main()", "from game import main as go\ngo()"})
    for (const std::string name : {"main.py", "run.py"}) EXPECT_EQ(start({{"game.py", program}, {name, call}}), name);
}

TEST_F(ChoiceOfStart, TheSuppliedFilesAloneSayWhatIsADriver) {
  EXPECT_EQ(
      start({{"a.py", "if False: import run\nprint(3)"}, {"b.py", ""}}, {{"run.py", "import solution\nsolution.f()"}}),
      "run.py");
  EXPECT_EQ(of("java", {{"Mine.java", "public class Mine { Run r; public static void main(String[] a) {} }"}},
               {{"Run.java", "public class Run { public static void main(String[] a) { Solution.f(); } }"}})
                .main,
            "Run");
  const File library{"util.py", "import math\ndef ints(): return input().split()\n" + guard + "print(ints())"};
  EXPECT_EQ(start({{"main.py", whole}}, {library}), "main.py");
  EXPECT_EQ(start({{"hw.py", "import util\nprint(util.ints())"}}, {library}), "hw.py");
}

TEST_F(ChoiceOfStart, TheProblemsNameDoesNotCarryAStubOrAnOldVersion) {
  EXPECT_EQ(start({{"sum.py", "print('todo')"}, {"main.py", whole}}), "main.py");
  EXPECT_EQ(start({{"old/sum.py", whole + "#"}, {"solution.py", whole}}), "solution.py");
  EXPECT_EQ(start({{"sum.py", whole + "#"}, {"summary.py", whole}}), "sum.py");
  for (const std::string name : {"sum (1).py", "sum_final.py", "SumV2.py", "sum - Copy (2).py", "new_sum.py"})
    EXPECT_THAT(start({{"sum.py", whole + "#"}, {name, whole}}), testing::HasSubstr("hand in only")) << name;
}

TEST_F(ChoiceOfStart, OnlyALiveIncludeTakesASourceOutOfTheBuild) {
  const File add{"add.c", "int add() { return 1; }"};
  for (const std::string condition : {"#if 0", "#ifdef UNITY", "#if UNITY"})
    EXPECT_THAT(of("c", {{"a.c", condition + "\n#include \"add.c\"\n#endif\nint main() { add(); }"}, add}).sources,
                testing::ElementsAre("a.c", "add.c"));
  for (const std::string condition : {"#if 0", "#if 1 - 1"})
    for (const char* rest :
         {"\n#include \"add.c\"\n#endif\nint main() {}", "\n#include \"b.h\"\n#endif\nint main() {}"})
      EXPECT_THAT(of("c", {{"a.c", condition + rest}, {"b.h", "#include \"add.c\""}}, {add}).sources,
                  testing::Contains("add.c"));
}

TEST_F(ChoiceOfStart, AStandardHeaderIsNotAnOwnOneInAnotherCase) {
  const std::string source = "#include \"string.h\"\n#include \"String.h\"\nint main() {}";
  EXPECT_EQ(of("c", {{"a.c", source}, {"String.h", ""}}).files.front().bytes, source);
}

}  // namespace judge::test
