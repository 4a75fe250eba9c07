// Tools, projects, checks, and the autograders that teachers already have.
#include "tests/end_to_end/coursework.hpp"

namespace judge::test {
namespace {

class CourseworkExample : public testing::TestWithParam<std::string> {};

TEST_P(CourseworkExample, IsSoundAndIsExportedAsItIs) {
  const Site site{coursework_example(GetParam())};
  const Outcome verified = site.run({"problem", "verify", GetParam()});
  EXPECT_EQ(verified.status, 0) << verified;
  site.add({{"nothing.py", "pass\n"}, {"nothing.c", "int main() {}\n"}});
  const std::string file = GetParam() == "stack" ? "nothing.c" : "nothing.py";
  const Json judged = site.json({"submit", GetParam(), file});
  ASSERT_EQ(site.run({"problem", "export", GetParam(), "copy"}).status, 0);
  EXPECT_EQ(row_of(site.json({"submit", "copy", file}), {"verdict", "score", "max_score"}),
            row_of(judged, {"verdict", "score", "max_score"}));
}

INSTANTIATE_TEST_SUITE_P(Each, CourseworkExample,
                         testing::Values("average", "double", "leap-year", "number-lines", "repeat", "stack",
                                         "vowels"));

BEHIND_EITHER_BARRIER(CourseworkTasks);

TEST_P(CourseworkTasks, AToolsFilesStatusAndErrorsCount) {
  site.add(coursework_example("number-lines"));
  const std::string right = read_file(site / "number-lines/solution.py", kMiB);
  const auto with = [&](const std::string& old, const std::string& instead) {
    return hand_in("number-lines", {{"a.py", replace_all(right, old, instead)}});
  };
  EXPECT_EQ(verdict_and_score(with("number", "count")), "AC 100");
  EXPECT_THAT(message_of_test(with("start=1", "start=0"), "sample"), HasSubstr("numbered.txt is not as it should be"));
  EXPECT_THAT(message_of_test(with("open(target,", "open('other',"), "sample"), HasSubstr("left no file numbered.txt"));
  EXPECT_THAT(message_of_test(with("return 1", "return 0"), "missing"), HasSubstr("exit code 0 instead of 1"));
  EXPECT_THAT(message_of_test(with("cannot read", "no"), "missing"), HasSubstr("standard error"));
}

TEST_P(CourseworkTasks, AProjectIsBuiltByItsMakefileAndStartsProcesses) {
  site.add(coursework_example("repeat"));
  const std::string makefile = read_file(site / "repeat/solution/Makefile", kMiB);
  const std::string source = read_file(site / "repeat/solution/repeat.c", kMiB);
  EXPECT_EQ(verdict_and_score(hand_in("repeat", {{"Makefile", makefile}, {"repeat.c", source}})), "AC 100");
  EXPECT_EQ(hand_in("repeat", {{"Makefile", makefile}, {"repeat.c", replace_all(source, "left > 0", "left > 1")}})
                .at("verdict"),
            "WA");
  const auto complaint = [&](const Tree& files) { return row_of(hand_in("repeat", files), {"verdict", "message"}); };
  EXPECT_THAT(complaint({{"repeat.c", source}}), AllOf(StartsWith("CE"), HasSubstr("Makefile")));
  EXPECT_THAT(complaint({{"Makefile", "all:\n\ttrue\n"}, {"repeat.c", source}}),
              AllOf(StartsWith("CE"), HasSubstr("left no repeat")));
}

TEST_P(CourseworkTasks, AProjectIsBuiltByCmake) {
  const Tree solution{
      {"CMakeLists.txt", "cmake_minimum_required(VERSION 3.10)\nproject(sum C)\nadd_executable(sum sum.c)\n"},
      {"sum.c", kRightSum}};
  site.add(sum_problem("build: cmake\nrun: ./sum\n", "sum/"));
  EXPECT_EQ(verdict_and_score(hand_in("sum", solution)), "AC 100");
}

TEST_P(CourseworkTasks, ABuildReachesNoFileOutsideItsFolder) {
  site.add(sum_problem("build: make\nrun: ./sum\n", "sum/"));
  const Path canary = site.home() / "canary";
  write_file(canary, "tweet\n");
  fs::permissions(canary, fs::perms::all);
  const std::string makefile =
      "sum:\n\t-cat " + canary.native() + "\n\t-echo bang > " + canary.native() + "\n\tfalse\n";
  EXPECT_THAT(row_of(hand_in("sum", {{"Makefile", makefile}, {"sum.c", kRightSum}}), {"verdict", "message"}),
              AllOf(StartsWith("CE"), Not(HasSubstr("tweet"))));
  EXPECT_EQ(read_file(canary, kKiB), "tweet\n");
}

TEST_P(CourseworkTasks, GithubClassroomsTestsRunWhatEarlierOnesBuilt) {
  site.add(coursework_example("double"));
  const std::string right = "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }";
  EXPECT_EQ(verdict_and_score(hand_in("double", {{"double.c", right}})), "AC 10");
  EXPECT_EQ(verdict_and_score(hand_in("double", {{"double.c", replace_all(right, "%d\\n", "It is %d\\n")}})), "WA 6");
  EXPECT_EQ(verdict_and_score(hand_in("double", {{"double.c", "int main() {"}})), "RE 0");
}

TEST_P(CourseworkTasks, AGradescopeAutogradersTestsAreTheTests) {
  site.add(coursework_example("vowels"));
  const Json partly =
      hand_in("vowels", {{"vowels.py", "def count_vowels(text): return sum(map(text.count, 'aeiou'))\n"}});
  EXPECT_EQ(row_of(partly, {"verdict", "score", "max_score"}), "WA 6 10");
  EXPECT_THAT(rows_of(partly.at("tests"), {"name", "verdict"}),
              UnorderedElementsAre("Small letters AC", "Capitals WA"));
  EXPECT_EQ(row_of(hand_in("vowels", {{"vowels.py", "import os\nos._exit(0)\n"}}), {"verdict", "score", "max_score"}),
            "RE 0 10");
  EXPECT_EQ(row_of(hand_in("vowels", {{"vowels.py", "pass\n"}}), {"verdict", "score", "max_score"}), "WA 0 10");
}

TEST_P(CourseworkTasks, ChecksAddTheirPoints) {
  site.add(
      sum_problem("checks:\n  - {name: memory, points: 10}\n  - {name: warnings, points: 5}\n  - {name: style, points: "
                  "1, run: '! grep -n TODO {sources}'}\n",
                  "sum/"));
  const auto with = [&](const std::string& more) {
    return hand_in("sum", {{"a.c", "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n  long a, b;\n" + more +
                                       "\n  if (scanf(\"%ld %ld\", &a, &b) == 2) printf(\"%ld\\n\", a + b);\n}\n"}});
  };
  EXPECT_EQ(verdict_and_score(with("")), "AC 116");
  const Json leaking = with("char* volatile lost = malloc(9); lost = 0; (void)lost;");
  EXPECT_EQ(verdict_and_score(leaking), "WA 106");
  EXPECT_THAT(message_of_test(leaking, "memory"), HasSubstr("a.c:5"));
  EXPECT_EQ(verdict_and_score(with("int unused;")), "WA 111");
  EXPECT_THAT(message_of_test(with("// TODO"), "style"), HasSubstr("5:// TODO"));
}

TEST(ChecksOfAProject, AreNotTurnedOffByScriptsBesideIt) {
  const Site site{
      sum_problem(
          "build: make\nrun: ./sum\nchecks: [{name: memory, points: 10, tests: ['2']}, {name: warnings, points: 5}]\n",
          "sum/"),
      {{"own/Makefile", "sum: sum.c\n\tcc -Iinc sum.c -o sum\n"},
       {"own/inc/own.h", "#include <stdlib.h>\n"},
       {"own/sum.c",
        std::string{"#include <own.h>\n__attribute__((constructor)) void leak() { char* unused = malloc(9); }\n"} +
            kRightSum},
       {"own/plot.py", "print(1)\n"},
       {"own/more.py", "print(2)\n"}}};
  const Json submission = site.json({"submit", "sum", "own", "--language", "python"});
  EXPECT_EQ(verdict_and_score(submission), "WA 100");
  EXPECT_THAT(message_of_test(submission, "warnings"), HasSubstr("unused variable"));
}

TEST(GithubClassroomProblem, TakesAnOnlySourceForTheStudentsWhateverItsName) {
  const Site site{{{"hw/.github/classroom/autograding.json",
                    R"({"tests": [{"name": "a", "run": "python3 test_scores.py", "output": "90"}]})"},
                   {"hw/test_scores.py", "print(0)\n"},
                   {"test_scores.py", "print(90)\n"}}};
  EXPECT_EQ(verdict_and_score(site.json({"submit", "hw", "test_scores.py"})), "AC 100");
}

TEST(GithubClassroomProblem, LeavesOutAStudentsSettingsForPytest) {
  const Site site{
      {{"hw/.github/classroom/autograding.json", R"({"tests": [{"name": "a", "run": "python3 -m pytest"}]})"},
       {"hw/test_one.py", "from one import one\ndef test_one(): assert one == 1\n"},
       {"hw/one.py", "one = 0\n"},
       {"own/one.py", "one = 2\n"},
       {"own/setup.cfg", "[tool:pytest]\naddopts = --collect-only\n"}}};
  EXPECT_EQ(verdict_and_score(site.json({"submit", "hw", "own"})), "RE 0");
}

TEST(ForbiddenCode, IsACompileErrorOutsideCommentsAndStrings) {
  const Site site{sum_problem("forbid: {includes: [math.h], names: [goto]}\n", "sum/")};
  const auto with = [&](const std::string& more) {
    site.add({{"a.c", more + "\n" + kRightSum}});
    return row_of(site.json({"submit", "sum", "a.c"}), {"verdict", "message"});
  };
  EXPECT_THAT(with("// goto #include <math.h>\nconst char* goto_word = \"goto\";"), StartsWith("AC"));
  EXPECT_THAT(with("void f() {\nagain: go\\\nto again; }"), StartsWith("CE a.c:2: this problem forbids `goto`"));
  EXPECT_THAT(with("#  include <math.h>"), StartsWith("CE a.c:1: this problem forbids including"));
}

TEST(ForbiddenCode, IsFoundHoweverJavaOrCppSpellIt) {
  const Site site{sum_problem("forbid: {includes: [java.util.Arrays], names: ['std::sort']}\n", "sum/")};
  const auto complaint = [&](const std::string& name, const std::string& source) {
    site.add({{name, source}});
    return text_of(site.json({"submit", "sum", name}).at("message"));
  };
  for (const char* source : {"import java.util.Arrays;", "import static java.util.Arrays.sort;",
                             "import java.util.*; class A { Arrays a; }", "class A { java.util.Arrays a; }"})
    EXPECT_THAT(complaint("A.java", source), HasSubstr("forbids importing")) << source;
  EXPECT_THAT(complaint("a.cpp", "using namespace std;\nint main() { sort(0, 0); }"),
              HasSubstr("a.cpp:2: this problem forbids"));
  EXPECT_THAT(complaint("a.cpp", "using namespace std;\nint main() { list.sort(); }"), Not(HasSubstr("forbids")));
}

TEST(MissingProgram, IsTheProblemsFaultAndStoresNothing) {
  const Site site{sum_problem("checks: [{name: style, points: 5, run: 'no-such-linter {sources}'}]\n", "sum/"),
                  {{"a.c", kRightSum}}};
  EXPECT_THAT(site.refusal({"submit", "sum", "a.c"}), HasSubstr("apt-get install no-such-linter"));
  site.add(sum_problem("checks: [{name: style, points: 5, run: 'python3 -m nosuchlinter {sources}'}]\n", "sum/"));
  EXPECT_THAT(site.refusal({"submit", "sum", "a.c"}), HasSubstr("python3-nosuchlinter"));
  EXPECT_THAT(site.json({"verdicts"}).at("submissions").as_array(), IsEmpty());
}

TEST(NewProblem, SaysWhenTheSolutionContradictsTheAnswers) {
  const Site site{{{"a.c", kRightSum},
                   {"given/1.in", "1 2\n"},
                   {"given/1.out", "3\n"},
                   {"given/2.in", "2 2\n"},
                   {"given/2.out", "5\n"}}};
  const Outcome made = site.run({"problem", "new", "sum", "--solution", "a.c", "--inputs", "given"});
  EXPECT_EQ(made.status, 0);
  EXPECT_THAT(made.err, AllOf(HasSubstr("contradicts the given answers of 1 test"),
                              HasSubstr("is `5`, and the reference says `4`")));
}

}  // namespace
}  // namespace judge::test
