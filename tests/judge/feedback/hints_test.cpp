#include "judge/feedback/hints.hpp"

#include "tests/support/fixtures.hpp"

namespace judge::test {

class HiddenTestHints : public testing::Test {
 protected:
  static std::string of(const File& source, Verdict verdict, const std::string& errors = "") {
    const Language& python = shared_judgehost().languages().at("python");
    const Evidence run{.verdict = verdict, .answer = "3", .errors = errors, .hidden = true};
    return join(run_hints(run, python, lay_out(python, {source})), "\n");
  }
};

TEST_F(HiddenTestHints, NameNoModuleThatTheRunCouldChooseAmongMany) {
  const File many{"a.py", "import sys, zebra\ndef never():\n  import m1, m2, m3, m4\n"};
  EXPECT_THAT(of(many, Verdict::RE, "No module named 'm3'"), testing::StartsWith("A module that"));
  EXPECT_THAT(of(many, Verdict::RE, "No module named 'sys'"), testing::StartsWith("A module that"));
  EXPECT_THAT(of(many, Verdict::RE, "No module named 'zebra'"), testing::HasSubstr("`zebra`"));
  EXPECT_THAT(of({"a.py", "import numpy, zebra"}, Verdict::RE, "No module named 'zebra'"),
              testing::HasSubstr("`zebra`"));
}

TEST_F(HiddenTestHints, SayWhyNothingWasPrinted) {
  const Tree causes{{"def main():\n  print(input())", "never called"},
                    {"if __name__ == 'main':\n  print(input())", "never true"},
                    {"def f():\n  return input()\nf()", "Returning"},
                    {"import sys\nfor a in sys.argv[1:]: print(a)", "command-line"}};
  for (const auto& [source, cause] : causes)
    EXPECT_THAT(split(of({"a.py", source}, Verdict::WA), '\n'),
                testing::ElementsAre("The program printed nothing.", testing::HasSubstr(cause)));
  EXPECT_THAT(of({"a.ipynb.py", "a = input()\na"}, Verdict::WA), testing::HasSubstr("last value"));
  EXPECT_EQ(of({"a.py", "def main():\n  if input() == 'x': print(1)\nmain()"}, Verdict::WA),
            "The program printed nothing.");
}

TEST(CompileHints, SurviveAMessageThatTheSourceDictates) {
  std::string message;
  for (int i = 0; i < 600; ++i) message += "error: time ";
  message += "\nerror: 'int y1' redeclared as different kind of entity";
  EXPECT_THAT(compile_hints(message, shared_judgehost().languages().at("cpp"), {}),
              testing::ElementsAre(testing::HasSubstr("`y1`")));
}

}  // namespace judge::test
