// Projects as IDEs leave them run as they did at home, whether graded in a class or submitted.
#include <boost/json/serialize.hpp>

#include "judge/language/toolchain.hpp"
#include "tests/end_to_end/common.hpp"

namespace judge::test {
namespace {

using Projects = std::map<std::string, Tree>;

constexpr const char* kPythonAdd = "def add(a, b):\n    return a + b\n";
constexpr const char* kPrintAdd = "print(add(*map(int, input().split())))\n";
constexpr const char* kDeclareAdd = "long add(long a, long b);\n";
constexpr const char* kDefineAdd = "long add(long a, long b) { return a + b; }\n";

std::string c_calling_add(const std::string& before) {
  return "#include <stdio.h>\n" + before + "\n" +
         R"(int main() { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\n", add(a, b)); })" + "\n";
}

std::string java_printing(const std::string& header, const std::string& sum) {
  return header + R"( { public static void main(String[] x) throws Exception {
    var in = new java.util.Scanner(System.in); long a = in.nextLong(), b = in.nextLong();
    System.out.println()" +
         sum + "); } }\n";
}

void expect_all_accepted(const Projects& projects, const Tree& more = {}) {
  const Site site{sum_with_solutions()};
  site.add(more);
  for (const auto& [student, files] : projects)
    for (const auto& [name, bytes] : files) site.add({{Path{"class"} / student / name, bytes}});
  const Json batch = site.json({"grade", "class", "--problem", "sum"});
  EXPECT_EQ(batch.at("submissions").as_array().size(), projects.size()) << batch.at("skipped");
  EXPECT_THAT(rows_of(batch.at("students"), {"handed_in"}), Each("work"));
  for (const Json& submission : batch.at("submissions").as_array())
    EXPECT_EQ(submission.at("verdict"), "AC") << submission.at("user") << submission.at("message");
  for (const auto& [student, files] : projects) {
    const Outcome outcome = site.run({"submit", "sum", Path{"class"} / student});
    EXPECT_EQ(outcome.status, 0) << student << outcome;
  }
}

TEST(Projects, InPython) {
  const std::string whole = std::string{kPythonAdd} + kPrintAdd;
  expect_all_accepted(
      {{"pycharm",
        {{"main.py", "def print_hi(name):\n    print(name)\nif __name__ == '__main__':\n    print_hi('PyCharm')\n"},
         {"task.py", whole},
         {"tests/checks.py", "import pytest\ndef test_it(): pass\n"},
         {"py311/pyvenv.cfg", ""},
         {"py311/bin/rst2man.py", "print(input())"},
         {"conda/conda-meta/history", ""},
         {"conda/lib/python3.11/pdb.py", "print(input())"}}},
       {"package",
        {{"setup.py", "from setuptools import setup\nsetup()\n"},
         {"src/adder/__init__.py", ""},
         {"src/adder/core.py", kPythonAdd},
         {"src/adder/__main__.py", std::string{"from .core import add\n"} + kPrintAdd}}},
       {"roots", {{"app/run.py", std::string{"from lib.core import add\n"} + kPrintAdd}, {"lib/core.py", kPythonAdd}}},
       {"unused", {{"hw.py", whole}, {"old.py", "def broken():\n  return 1 +\n"}}},
       {"data",
        {{"src/hw.py", "z = int(open('Data\\\\Zero.TXT').read()) + int(open('../data/zero.txt').read())\n" + whole},
         {"data/zero.txt", "0\r\n"}}},
       {"fallback",
        {{"hw.py", "import os, sys\nif os.path.exists('mine.txt'):\n    sys.stdin = open('mine.txt')\n" + whole},
         {"mine.txt", "7 7\n"}}},
       {"except",
        {{"hw.py",
          "try:\n    line = open('d.txt').read()\nexcept OSError:\n    line = input()\nprint(sum(map(int, "
          "line.split())))"},
         {"d.txt", "7 7\n"}}},
       {"sample",
        {{"hw.py",
          "import glob\nprint(sum(map(int, (open('d.txt').read() if glob.glob('d.txt') else input()).split())))"},
         {"d.txt", sum_problem().at("tests/sample.in")}}}});
}

TEST(Projects, ANotebookRunsWithoutItsOutputsAndMagics) {
  const auto cell = [](const char* type, const std::string& source) {
    return Json{{"cell_type", type}, {"source", source}, {"outputs", std::string(kMiB / 2, 'x')}};
  };
  const Json notebook{{"cells",
                       {cell("markdown", "It's a sum."), cell("code", "%%bash\nls -l"),
                        cell("code", "!pip install it's\nif True:\n    %matplotlib inline\nzero = (4\n  % 2)"),
                        cell("code", "%time print(sum(map(int, input().split())) + zero)")}}};
  expect_all_accepted({{"ada", {{"Untitled.ipynb", boost::json::serialize(notebook)}}}});
  const Site site{sum_with_solutions(), {{"cut.ipynb", "{\"cells\": ["}}};
  EXPECT_THAT(site.refusal({"submit", "sum", "cut.ipynb"}), HasSubstr("cut.ipynb: the notebook is cut short"));
}

TEST(Projects, InCAndCpp) {
  expect_all_accepted(
      {{"clion",
        {{"CMakeLists.txt", ""},
         {"src/app.c", c_calling_add("#include <adder/add.h>")},
         {"src/add.c", std::string{"#include \"..\\Include\\adder\\ADD.h\"\n"} + kDefineAdd},
         {"src/add - Copy.c", std::string{kDefineAdd} + "// older\n"},
         {"include/adder/add.h", kDeclareAdd},
         {"tests/add_test.cpp", "#include <gtest/gtest.h>\nTEST(Add, Works) {}\n"},
         {"tests/plain.c", "int main() { return 1; }"},
         {"out/CMakeCache.txt", ""},
         {"out/probe.c", "int main() { return getchar(); }"}}},
       {"demo",
        {{"app.c", c_calling_add("#include \"time.h\"\n#include <Stdlib.h>\n#include <time.h>\ntime_t unused;")},
         {"time.h", kDeclareAdd},
         {"time.c", std::string{kDefineAdd} + "int main() { return add(1, 1); }"}}},
       {"studio",
        {{"App.sln", ""},
         {"App/App.cpp", replace_all(c_calling_add("#include \"stdafx.h\""), "main()", "_tmain(int n, _TCHAR* v[])")},
         {"App/stdafx.h", "#include <SDKDDKVer.h>\n#include <tchar.h>\nextern \"C\" long add(long, long);\n"},
         {"App/stdafx.cpp", "#include \"stdafx.h\"\n"},
         {"App/add.c", "long add(long new, long class) { return new + class; }"}}},
       {"fallback",
        {{"hw.c", replace_all(kRightSum, "scanf(", R"(FILE* f = fopen("d.txt", "r"); fscanf(f ? f : stdin, )")},
         {"d.txt", "7 7"}}},
       {"alone", {{"hw.c", kRightSum}, {"notes.c", "to do: everything"}}}});
}

TEST(Projects, InJava) {
  expect_all_accepted(
      {{"gradle",
        {{"build.gradle", ""},
         {"src/main/java/module-info.java", "module hw { requires org.other; }"},
         {"src/main/java/hw/App.java",
          java_printing(
              "package hw; public class App",
              "Calc.add(a, b) + new java.util.Scanner(App.class.getResourceAsStream(\"/zero.txt\")).nextInt()")},
         {"src/main/java/hw/Calc.java",
          "package hw; class Calc { static long add(long a, long b) { return a + b; } App app;\n"
          "  public static void main(String[] x) {} }"},
         {"src/main/java/hw/Unfinished.java", "package hw; class Unfinished { int x = ; }"},
         {"src/main/resources/zero.txt", "0"},
         {"src/test/java/hw/CalcSpec.java", "package hw; import org.junit.jupiter.api.Test; class CalcSpec {}"},
         {"build/resources/main/zero.txt", "1"}}}});
}

TEST(Projects, InOtherLanguages) {
  const Projects all{
      {"rust",
       {{"Cargo.toml", "[package]\nname = \"my-sum\"\n"},
        {"src/main.rs",
         "use my_sum::add;\nfn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();\n"
         "println!(\"{}\", s.split_whitespace().map(|w| w.parse().unwrap()).fold(0, add)); }"},
        {"src/lib.rs", "mod ops;\npub use ops::add;"},
        {"src/ops.rs", "pub fn add(a: i64, b: i64) -> i64 { a + b }"},
        {"tests/it.rs", "#[test] fn works() {}"},
        {"target/debug/build/x/out/probe.rs", "fn main() { std::io::stdin(); }"}}},
      {"go",
       {{"go.mod", "module example.com/hw\n"},
        {"main.go",
         "package main\nimport (\n\"fmt\"\n\"example.com/hw/calc\"\n)\n"
         "func main() { var a, b int; fmt.Scan(&a, &b); show(calc.Add(a, b)) }"},
        {"show.go", "package main\nimport \"fmt\"\nfunc show(n int) { fmt.Println(n) }"},
        {"main_test.go", "package main\nimport \"testing\"\nfunc TestIt(t *testing.T) {}"},
        {"calc/calc.go", "package calc\nfunc Add(a, b int) int { return a + b }"}}},
      {"javascript",
       {{"package.json", R"({"type": "module"})"},
        {"index.js",
         "import fs from 'fs';\nimport { add } from './lib/add.js';\n"
         "console.log(fs.readFileSync(0, 'utf8').split(' ').map(Number).reduce(add));"},
        {"lib/add.js", "export const add = (a, b) => a + b;"},
        {"add.test.js", "test('adds', () => {});"},
        {"jest.config.js", "console.log(1);"}}},
      {"pascal",
       {{"hw.pas", "uses calc; var a, b: int64; begin readln(a, b); writeln(add(a, b)) end."},
        {"units/Calc.pas",
         "unit Calc; interface function add(a, b: int64): int64;\n"
         "implementation function add(a, b: int64): int64; begin add := a + b end; end."}}}};
  Projects installed;
  for (const auto& [language, files] : all)
    if (is_installed(shared_judgehost().languages().at(language))) installed[language] = files;
  if (installed.empty()) GTEST_SKIP() << "none of these languages is installed";
  expect_all_accepted(installed);
}

TEST(Projects, NothingOfTheirOwnDisplacesTheDriver) {
  Tree problem = sum_problem("files: {python: run.py, c: run.c}\n", "sum/");
  problem["sum/run.py"] = std::string{"from solution import add\n"} + kPrintAdd;
  problem["sum/run.c"] = c_calling_add(kDeclareAdd);
  const std::string guard = "if __name__ == '__main__':\n    print('mine')\n";
  expect_all_accepted({{"guard", {{"hw.py", kPythonAdd + guard}}},
                       {"tested", {{"hw.py", kPythonAdd}, {"test_hw.py", "import hw\n" + guard}}},
                       {"twice", {{"solution.py", kPythonAdd}, {"test_a.py", guard}, {"test_b.py", "print(1)"}}},
                       {"main", {{"hw.c", std::string{kDefineAdd} + "int main() { return 1; }"}}},
                       {"copy", {{"src/hw.c", kDefineAdd}, {"test/run.c", "int main() { return 1; }"}}}},
                      problem);
}

TEST(Projects, ADataFileNeverTakesThePlaceOfTheProblems) {
  Tree problem = sum_problem("input_file: numbers.txt\noutput_file: result.txt\nfiles: [zero.txt]\n", "sum/");
  problem["sum/zero.txt"] = "0";
  expect_all_accepted({{"ada",
                        {{"hw.py",
                          "total = sum(map(int, open('numbers.txt').read().split()))\n"
                          "print(total + int(open('zero.txt').read()), file=open('result.txt', 'w'))"},
                         {"numbers.txt", "8 8"},
                         {"result.txt", "16"},
                         {"zero.txt", "1"}}}},
                      problem);
}

TEST(SourceEncodings, AreStatedOrToldOf) {
  const std::string yes = "print('\xC4\xE0')\n";
  const Site site{{{"yes/problem.yaml", "limits: {time: 100s, memory: 64MB}\n"},
                   {"yes/tests/1.in", "1\n"},
                   {"yes/tests/1.ans", "Да\n"},
                   {"plain.py", yes},
                   {"declared.py", "#!/usr/bin/python\n# coding: windows-1251\n" + yes}}};
  const Outcome guessed = site.run({"submit", "yes", "plain.py", "--explain"});
  EXPECT_EQ(guessed.status, 1);
  EXPECT_THAT(guessed.err, AllOf(HasSubstr("plain.py is not valid UTF-8"), HasSubstr("--encoding")));
  EXPECT_THAT(guessed.out, HasSubstr("Hint: plain.py is not valid UTF-8"));
  for (const Strings& words : {Strings{"plain.py", "--encoding", "cp1251"}, Strings{"declared.py"},
                               Strings{"declared.py", "--encoding", "koi8-r"}}) {
    Strings command{"submit", "yes"};
    append(command, words);
    const Outcome stated = site.run(command);
    EXPECT_EQ(stated.status, 0) << stated;
    EXPECT_THAT(stated.err, Not(HasSubstr("Warning")));
  }
  site.add({{"yes/problem.yaml", "limits: {time: 100s, memory: 64MB}\nencoding: cp1251\n"}});
  site.run({"rejudge"});
  const Outcome shown = site.run({"show", "1", "--source"});
  EXPECT_THAT(shown.out, AllOf(HasSubstr("AC"), HasSubstr("print('Да')")));
  EXPECT_EQ(shown.err, "");
}

}  // namespace
}  // namespace judge::test
