// When a file in a secondary language is a program, and when it only lies beside one. Every system has Bash and Perl.
#include "judge/language/secondary.hpp"
#include "judge/language/forbidden.hpp"
#include "tests/end_to_end/common.hpp"

namespace judge::test {
namespace {

constexpr const char* kSumInBash = "read -r a b\necho $((a + b))\n";
constexpr const char* kSumInPerl = "my ($x, $y) = split ' ', <STDIN>;\nprint $x + $y, qq(\\n);\n";
constexpr const char* kBuildScript = "gcc *.c && echo built && ./a.out\n";

/// With Ruby's files run by Perl, as a language that is no accessory.
class Secondary : public testing::Test {
 protected:
  Secondary() {
    site.add(sum_problem("", "other/"));
    define(
        "ruby: {tools: [perl], compile: [], run: '{perl} {main}', probes: {}}\nkotlin: {tools: [no-such-kotlinc]}\n");
  }

  void define(const std::string& languages) const {
    fs::create_directories(site.data());
    write_file(site.data() / "languages.yaml", languages);
  }
  [[nodiscard]] std::string outcome_of(const Strings& operands) const {
    Strings command{"submit"};
    append(command, operands);
    return row_of(site.json(command), {"language", "verdict"});
  }
  [[nodiscard]] Strings grades_of(const Strings& options) const {
    Strings command{"grade", "class"};
    append(command, options);
    return rows_of(site.json(command).at("submissions"), {"user", "problem", "language", "verdict"});
  }

  Site site{sum_with_solutions()};
};

TEST_F(Secondary, ScriptsBesideAProgramStayDataOrAreLeftOut) {
  site.add({{"work/solve.py", "print(sum(map(int, input().split())) + int(open('zero.sql').read()))"},
            {"work/zero.sql", "0"},
            {"work/sum.sh", kBuildScript},
            {"work/main.rb", kSumInPerl},
            {"work/gen.pl", kSumInPerl},
            {"work/plot.R", "plot(1)"}});
  EXPECT_EQ(outcome_of({"sum", "work"}), "python AC");
  EXPECT_EQ(outcome_of({"sum", "work", "--language", "perl"}), "perl AC");
  site.add(sum_problem("languages: [ruby]\n", "only/"));
  EXPECT_EQ(outcome_of({"only", "work"}), "ruby AC");
}

TEST_F(Secondary, WithoutOtherCodeTheLikeliestIsTheProgram) {
  site.add({{"one/adder.pl", kSumInPerl},
            {"one/run.sh", "perl adder.pl | sort"},
            {"two/report.md", "words"},
            {"two/run.sh", kBuildScript},
            {"a.sh", kSumInBash}});
  EXPECT_EQ(outcome_of({"sum", "one"}), "perl AC");
  EXPECT_EQ(outcome_of({"sum", "a.sh"}), "bash AC");
  EXPECT_THAT(site.refusal({"submit", "sum", "two"}), HasSubstr("no source code"));
}

TEST_F(Secondary, OneThatIsNotInstalledIsRefusedAndSkippedAmongExamples) {
  site.add({{"sum/submissions/AC/a.kt", "fun main() {}"}, {"sum/submissions/AC/a.pl", kSumInPerl}});
  EXPECT_THAT(site.refusal({"submit", "sum", "sum/submissions/AC/a.kt"}), HasSubstr("install kotlin"));
  const Outcome verified = site.run({"problem", "verify", "sum"});
  EXPECT_EQ(verified.status, 0) << verified;
  EXPECT_THAT(squeezed_lines(verified.out), Contains(AllOf(HasSubstr("a.pl"), HasSubstr(" AC"))));
}

TEST_F(Secondary, AClassIsGradedInThemOnlyWhereNoOtherCodeIsForTheProblem) {
  site.add({{"class/ada/sum.c", kRightSum},
            {"class/ada/sum.sh", kBuildScript},
            {"class/ada/other.rb", kSumInPerl},
            {"class/bob/sum/adder.sh", "source add.sh\n"},
            {"class/bob/sum/add.sh", kSumInBash},
            {"class/cyd/sum/report.pdf", "words"},
            {"class/cyd/sum/run.sh", kBuildScript},
            {"class/dan/sum.kt", "fun main() {}"},
            {"class/mark.rb", "puts 1"}});
  const Strings problems{"--problem", "sum", "--problem", "other"};
  EXPECT_THAT(grades_of(problems), UnorderedElementsAre("ada sum c AC", "ada other ruby AC", "bob sum bash AC"));
  const Outcome table = site.run({"grade", "class", "--problem", "sum", "--problem", "other"});
  EXPECT_THAT(table.out + table.err, AllOf(HasSubstr("cyd"), HasSubstr("install kotlin")));
  EXPECT_THAT(grades_of({"--problem", "sum", "--map", "run.sh=sum"}), Contains(StartsWith("cyd sum bash ")));
}

TEST_F(Secondary, LoneSourcesAreStudentsAndCopiesAmongThemAreFound) {
  std::string copied = kSumInPerl;
  for (size_t i = 0; i < 12; ++i)
    copied += "sub f" + std::to_string(i) + " { return " + std::string(i + 1, '!') + "$_[0]; }\n";
  site.add({{"class/ada.pl", copied}, {"class/bob.pl", "# Mine.\n" + copied}, {"class/cyd.sh", kSumInBash}});
  EXPECT_THAT(grades_of({"--problem", "sum"}), ElementsAre("ada sum perl AC", "bob sum perl AC", "cyd sum bash AC"));
  EXPECT_THAT(site.run({"similar"}).out, ContainsRegex("ada.*bob"));
}

TEST_F(Secondary, StudentsInThemAreNotLostBesideOneWhoUsesAnotherLanguage) {
  const std::string python = "print(sum(map(int, input().split())))";
  const Strings all{"ada sum perl AC", "bob sum perl AC", "dan sum python AC"};
  for (const Tree& download :
       {Tree{{"class/ada.pl", kSumInPerl}, {"class/bob.pl", kSumInPerl}, {"class/dan.py", python}},
        Tree{{"class/ada.pl", kSumInPerl}, {"class/bob.pl", kSumInPerl}, {"class/dan/sum.py", python}},
        Tree{{"class/ada/sum.pl", kSumInPerl},
             {"class/bob/sum.pl", kSumInPerl},
             {"class/dan/sum.py", python},
             {"class/dan/brute.py", python + " # slow"}}}) {
    fs::remove_all(site / "class");
    site.add(download);
    site.add({{"class/mark.rb", kSumInPerl}, {"class/figure.R", "plot(1)"}});
    EXPECT_EQ(grades_of({"--problem", "sum"}), all);
  }
}

TEST_F(Secondary, AStrayScriptIsNoSolutionAndAMappingMakesNoSecondBatch) {
  site.add({{"class/ada/sum.c", kRightSum},
            {"class/bob/sum.sh", "gcc -o sum sum.c && ./sum\nread -p Enter\n"},
            {"class/cyd/gen.rb", "print 1"},
            {"class/dan/sum.pl", "sum(A, B, C) :- C is A + B."},
            {"class/eve/premake5.lua", "workspace 'sum'"}});
  EXPECT_THAT(grades_of({"--problem", "sum"}), ElementsAre("ada sum c AC"));
  const Json again = site.json({"grade", "class", "--problem", "sum", "--map", "gen.rb=sum"});
  EXPECT_EQ(again.at("submissions").as_array().size(), 2U);
  EXPECT_NE(site.run({"report", "class-2"}).status, 0);
}

TEST_F(Secondary, ASolutionGoesBeforeCodeThatReadsNothingAndAMappingBeforeAll) {
  site.add({{"class/ada/adder.rb", kSumInPerl},
            {"class/ada/gen.py", "print(1, 2)"},
            {"class/bob/adder.pl", kSumInPerl},
            {"class/bob/old.py", "print(input())"}});
  EXPECT_EQ(outcome_of({"sum", "class/ada"}), "ruby AC");
  EXPECT_THAT(grades_of({"--problem", "sum"}), ElementsAre("ada sum ruby AC", "bob sum python WA"));
  EXPECT_THAT(grades_of({"--problem", "sum", "--map", "adder.pl=sum"}), Contains("bob sum perl AC"));
}

TEST_F(Secondary, AToolsScriptDoesNotHideThem) {
  const Languages languages{language_files(built_installation())};
  const Files files{{"package.json", "{}"},
                    {"jest.config.js", "module.exports = {}"},
                    {"src/index.ts", "console.log(require('fs').readFileSync('/dev/stdin'))"}};
  EXPECT_THAT(secondary_languages_of(files, languages, {.id = "sum"}), ElementsAre("typescript"));
}

TEST_F(Secondary, NoneGetsRoundAProblemsRules) {
  site.add(sum_problem("forbid: {names: [qsort]}\n", "strict/"));
  site.add(sum_problem("files: [tool.sh]\n", "helped/"));
  site.add({{"a.sh", kSumInBash},
            {"helped/tool.sh", "echo hi"},
            {"a.pl", "BEGIN { open(my $table, '>', 'table') } exit 1 if -e 'table';\n" + std::string{kSumInPerl}}});
  EXPECT_THAT(site.refusal({"submit", "strict", "a.sh"}), HasSubstr("only if its `languages` name bash"));
  EXPECT_EQ(outcome_of({"helped", "a.sh"}), "bash AC");
  EXPECT_EQ(outcome_of({"sum", "a.pl"}), "perl AC");
}

TEST_F(Secondary, WhatIsForbiddenIsFoundInTheirCodeAndNotInTheirComments) {
  const Languages languages = Languages{language_files(built_installation())}.with_all();
  const auto uses_in = [&](const std::string& name, const std::string& source) {
    TaskRules rules;
    rules.forbidden_names = {"sort", "JOIN"};
    rules.forbidden_includes = {"Data.List"};
    return forbidden_uses({.files = {{name, source}}, .own_code = {name}}, languages, rules);
  };
  EXPECT_EQ(uses_in("a.hs", "-- no sort\n{- nor\nsort -} main = print \"sort\""), "");
  EXPECT_EQ(uses_in("a.php", "<?php # no sort\n"), "");
  EXPECT_THAT(uses_in("a.hs", "import Data.List\nf x' = sort x'"), AllOf(HasSubstr("a.hs:1:"), HasSubstr("a.hs:2:")));
  EXPECT_THAT(uses_in("a.lua", "-- sort\nn = 4 // 2; table.sort(t)"), StartsWith("a.lua:2:"));
  EXPECT_THAT(uses_in("a.sql", "-- JOIN\nselect * from a join b"), StartsWith("a.sql:2:"));
}

TEST_F(Secondary, OneThatWritesFilesCanBeTheReferenceTheCheckerOrInteractive) {
  const std::string keys = "limits: {time: 100s, memory: 64MB}\nprotocol: icpc\n";
  const std::string through_file = "[ ! -e kept ] && head -n 1 > kept && read -r a b < kept && echo $((a + b))\n";
  site.add({{"a.sh", through_file},
            {"made/problem.yaml", keys + "reference: right.sh\nchecker: check.sh\n"},
            {"made/right.sh", through_file},
            {"made/check.sh", "[ \"$(cat)\" = \"$(cat \"$2\")\" ] && exit 42\nexit 43\n"},
            {"made/tests/1.in", "1 2\n"},
            {"made/tests/2.in", "3 4\n"},
            {"talk/problem.yaml", keys + "interactor: ask.pl\n"},
            {"talk/ask.pl", "$| = 1; print qq(1 2\\n); exit(<STDIN> == 3 ? 42 : 43);"},
            {"talk/tests/1.in", "\n"},
            {"talk/tests/2.in", "0\n"}});
  for (const char* problem : {"made", "talk"})
    EXPECT_EQ(
        row_of(site.json({"submit", problem, "a.sh"}, {.environment = {{"JUDGE_SANDBOX", "landlock"}}}), {"verdict"}),
        "AC")
        << problem;
}

TEST_F(Secondary, IsPractisedOnTheSamplesBesideIt) {
  site.add({{"own/a.pl", kSumInPerl}, {"own/a.in", "1 2\n"}, {"own/a.out", "3\n"}});
  const Outcome outcome = site.run({"test", "own/a.pl"});
  EXPECT_EQ(outcome.status, 0) << outcome;
}

TEST_F(Secondary, OthersStillWriteNoFileAndStartNoProcess) {
  site.add({{"a.pl", "exit 1 if open(my $file, '>', 'made') || defined fork;\n" + std::string{kSumInPerl}}});
  EXPECT_EQ(outcome_of({"sum", "a.pl"}), "perl AC");
}

TEST_F(Secondary, ADefinitionForTheFirstReleaseReplacesTheBundledOneWhole) {
  define("bash: {extensions: [.sh], tools: [bash], run: '{bash} {main}'}\n");
  const Languages languages{language_files(built_installation(), {site.data() / "languages.yaml"})};
  const Language alone = Languages{{site.data() / "languages.yaml"}}.at("bash");
  EXPECT_EQ(languages.at("bash").fingerprint(), alone.fingerprint());
  EXPECT_THAT(languages.at("bash").grants, IsEmpty());
  EXPECT_TRUE(languages.is_code("run.sh"));
}

TEST_F(Secondary, APackagesScriptsAndSlowExamplesChangeNothingOfIt) {
  const Tree package{{"pack/problem.yaml", "name: Sum\n"},
                     {"pack/data/secret/1.in", "1 2\n"},
                     {"pack/data/secret/1.ans", "3\n"},
                     {"pack/input_validators/check.sh", "exit 1"},
                     {"pack/submissions/accepted/a.c", kRightSum},
                     {"pack/submissions/accepted/a.kt", "fun main() {}"},
                     {"pack/submissions/accepted/a.pl", "1 while (times)[0] < 0.5;\n" + std::string{kSumInPerl}}};
  site.add(package);
  EXPECT_EQ(outcome_of({"pack", "right.c"}), "c AC");
  EXPECT_THAT(site.run({"problem", "show", "pack"}).out, ContainsRegex("[^0-9.]1 ?s"));
}

}  // namespace
}  // namespace judge::test
