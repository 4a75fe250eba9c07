#include "judge/classroom/downloads/programs.hpp"

#include <deque>

#include "judge/language/layout.hpp"
#include "tests/support/fixtures.hpp"

namespace judge::test {

using testing::ElementsAre;
using testing::HasSubstr;

class OneStudent : public testing::Test {
 protected:
  /// "problem: files" for each entry, and then "unclear" if it is. Also checks that every file is accounted for.
  Strings sorted(const Tree& files) {
    std::deque<Placement> placements;
    std::vector<ReceivedFile> received;
    received.reserve(files.size());
    for (const auto& [path, bytes] : files) {
      placements.push_back({.parts = split(path, '/'), .upload = upload});
      received.push_back({.path = path, .placement = &placements.back(), .bytes = &bytes});
    }
    work = find_programs(received, options);
    Strings rows;
    std::set<std::string> accounted;
    for (const Entry& entry : work.entries) {
      rows.push_back(entry.problem + ": " + join(names_in(entry.files), " "));
      accounted.insert(entry.paths.begin(), entry.paths.end());
    }
    for (const Skipped& file : work.skipped)
      EXPECT_TRUE(accounted.insert(file.path).second && !file.reason.empty()) << file.path;
    EXPECT_EQ(accounted.size(), files.size());
    if (work.unclear) rows.emplace_back("unclear");
    return rows;
  }

  const std::string reads = "print(input())\n";
  IntakeOptions options{
      .languages = shared_judgehost().languages(), .problems = {"ex1", "ex11", "stack"}, .chosen = {"ex1"}};
  std::string upload;
  Work work;
};

TEST_F(OneStudent, AProgramIsNoTestForItsNameAlone) {
  EXPECT_THAT(sorted({{"test.py", "print(1)"}}), ElementsAre("ex1: test.py"));
  EXPECT_THAT(sorted({{"test/a.py", reads}, {"test/test_a.py", "print(1)"}}), ElementsAre("ex1: a.py"));
  EXPECT_THAT(sorted({{"Test.java", "class Test { void main() { new Job(); } }"}, {"Job.java", "class Job {}"}}),
              ElementsAre("ex1: Job.java Test.java"));
  EXPECT_THAT(sorted({{"contest.py", "print(1)"}, {"b.py", reads}}), ElementsAre("unclear"));
  EXPECT_THAT(sorted({{"primality_test.py", reads}, {"b.py", reads + "#"}}), ElementsAre("unclear"));
}

TEST_F(OneStudent, TwoVersionsAreNotTakenForAProgramAndItsHelper) {
  EXPECT_THAT(
      sorted({{"a.c", "int best() {} int main() { getchar(); }"}, {"b.c", "int main() { int best = getchar(); }"}}),
      ElementsAre("unclear"));
  EXPECT_THAT(with_remedy(work.skipped.front().reason), HasSubstr("(map_files)"));
  EXPECT_THAT(sorted({{"main.py", reads}, {"final.py", reads + "#"}}), ElementsAre("unclear"));
  EXPECT_THAT(sorted({{"main.py", reads}, {"try.py", "print(1)"}}), ElementsAre("ex1: main.py"));
}

TEST_F(OneStudent, AMainThatIsSwitchedOffIsNone) {
  EXPECT_THAT(
      sorted({{"a.c", "int f(); int main() { f(); }"}, {"b.c", "int f() {}\n#ifdef DEMO\nint main() {}\n#endif"}}),
      ElementsAre("ex1: a.c b.c"));
}

TEST_F(OneStudent, WhatIsPlainlyNoProgramLeavesNothingUnclear) {
  options.chosen = {"ex1", "ex11"};
  EXPECT_THAT(sorted({{"ex1.py", reads},
                      {"__init__.py", ""},
                      {"README.md", "#"},
                      {"tests/all.py", "import unittest\nunittest.main()"}}),
              ElementsAre("ex1: ex1.py"));
  EXPECT_THAT(sorted({{"ex1.py", reads}, {"second.py", reads}}), ElementsAre("ex1: ex1.py", "unclear"));
  EXPECT_THAT(sorted({{"test_ex1.py", "print(1)"}, {"mine.py", reads}}), ElementsAre("unclear"));
}

TEST_F(OneStudent, AnEnvironmentOfAnySizeIsPassedOver) {
  Tree files{{"a.py", reads}, {"tools/conda-meta/history", ""}};
  for (int i = 0; i < 1200; ++i) files["tools/Lib/m" + std::to_string(i) + ".py"] = reads;
  EXPECT_THAT(sorted(files), ElementsAre("ex1: a.py"));
}

TEST_F(OneStudent, DataNeverPushesTheProgramPastTheLimits) {
  Tree files{{"a.py", "open('big.txt'), open(f'maps/{input()}.txt')"}, {"big.txt", std::string(kMiB, 'x')}};
  for (int i = 0; i < 150; ++i) files["maps/" + std::to_string(i) + ".txt"] = "x";
  sorted(files);
  ASSERT_EQ(work.entries.size(), 1U);
  EXPECT_EQ(work.entries.front().files.size(), 100U);
  EXPECT_THAT(work.skipped.front().reason.text, HasSubstr("no room"));
}

TEST_F(OneStudent, ABadNotebookMattersOnlyWithoutAProgram) {
  const std::string in_r = R"({"cells": [], "metadata": {"kernelspec": {"language": "R"}}})";
  EXPECT_THAT(sorted({{"a.ipynb", in_r}}), ElementsAre("unclear"));
  EXPECT_THAT(work.skipped.front().reason.text, HasSubstr("is in R"));
  EXPECT_THAT(sorted({{"a.ipynb", std::string(5000, '[')}, {"a.py", reads}}), ElementsAre("ex1: a.py"));
}

TEST_F(OneStudent, TheNumberOfACopyIsNoPartOfTheProblemsName) {
  options.chosen = {"ex1", "ex11"};
  EXPECT_THAT(sorted({{"ex1 (1).py", reads}}), ElementsAre("ex1: ex1 (1).py"));
  upload = "7";
  EXPECT_THAT(sorted({{"my_ex1-1.py", reads}, {"ex11-2.py", reads}}), ElementsAre("ex1: my_ex1-1.py", "ex11: ex11.py"));
  options.chosen = options.problems = {"lab", "lab1"};
  EXPECT_THAT(sorted({{"lab-1.py", reads}}), ElementsAre("unclear"));
}

TEST_F(OneStudent, AnOldProblemsNameDoesNotTakeAFileAway) {
  EXPECT_THAT(sorted({{"stack.py", reads}}), ElementsAre("ex1: stack.py"));
  EXPECT_THAT(sorted({{"a.py", "import stack\n" + reads}, {"stack.py", "x = 1"}}), ElementsAre("ex1: a.py stack.py"));
  EXPECT_THAT(sorted({{"a.py", reads}, {"stack.py", reads + "#"}}), ElementsAre("ex1: a.py"));
}

TEST_F(OneStudent, AStatedEncodingIsAppliedOnce) {
  options.encoding = "cp1251";
  sorted({{"a.py", "# coding: utf-8\nimport b\nprint('\xC4')"}, {"b.py", "# coding: koi8-r\nx = '\xE4'"}});
  const Layout layout = lay_out(options.languages.at("python"), work.entries.at(0).files, {}, {.encoding = "GBK"});
  ASSERT_EQ(layout.files.size(), 2U);
  for (const File& file : layout.files) EXPECT_THAT(file.bytes, HasSubstr("'Д'"));
  EXPECT_TRUE(layout.guesses.empty());
}

TEST_F(OneStudent, SourcesCutOffAnywhereAreStillSortedAndLaidOut) {
  const Tree sources{{"a.cpp",
                      "#include <b.h>\n#define X \\\n 1\n#if defined(A)\n#else\n#endif\nextern \"C\" { int main() { "
                      "f(\"d.txt\"); } }"},
                     {"a.py", "from ..b import (c as d, e)\nimport f.g as h; open('d.txt')\n"},
                     {"a.java", R"(package p.q; public class A { record R() {} void main() { """x"""; } })"},
                     {"a.go", "import (\"x/y\")\nfunc main() {}"}};
  for (const auto& [name, source] : sources)
    for (size_t cut = 0; cut <= source.size(); ++cut)
      for (const std::string& part : {source.substr(0, cut), source.substr(cut)}) {
        ASSERT_THAT(sorted({{name, part}, {"d.txt", "0"}}), ElementsAre(testing::StartsWith("ex1: a."))) << part;
        EXPECT_EQ(lay_out(*options.languages.of_file(name), work.entries.front().files).sources.size(), 1U) << part;
      }
}

TEST(JavaLayout, ACompactSourceFileStartsByItsFilesName) {
  const Layout layout = lay_out(
      shared_judgehost().languages().at("java"),
      {{"hw-1.java", "public record Pair(int a) {}\nvoid main() { Calc.add(); }"}, {"Calc.java", "class Calc {}"}});
  EXPECT_THAT(layout.sources, ElementsAre("solution.java", "Calc.java"));
  EXPECT_EQ(layout.main, "solution");
}

}  // namespace judge::test
