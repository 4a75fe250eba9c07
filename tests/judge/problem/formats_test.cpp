#include "tests/support/archives.hpp"
#include "tests/support/problems.hpp"

namespace judge::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

/// A small and a large test of the sum; `kOverflowingSum` fails the large one.
Tree icpc_package(const std::string& yaml, Tree more = {}) {
  more.insert({{"problem.yaml", yaml},
               {".timelimit", "1.5\n"},
               {"data/sample/1.in", "1 2\n"},
               {"data/sample/1.ans", "3\n"},
               {"data/secret/a/2.in", "-5 12\n"},
               {"data/secret/a/2.ans", "7\n"},
               {"data/secret/b/3.in", "4000000000 1\n"},
               {"data/secret/b/3.ans", "4000000001\n"}});
  return more;
}

std::string outcome_of(const Tree& package, const std::string& source = kOverflowingSum) {
  const Judgement judgement = judged(prepared(package), {{"a.c", source}});
  return name_of(*judgement.verdict) + " " + (judgement.score ? format_score(*judgement.score) : "-") + "/" +
         format_score(judgement.max_score);
}

}  // namespace

TEST(Icpc, TheDefaultValidatorTakesItsFlagsFromThePackageAndTheGroup) {
  const std::string shouting = "#include <stdio.h>\nint main() { puts(\"YES  1.001\"); }";
  const auto with = [&](const std::string& flags, const std::string& group_flags) {
    return outcome_of({{"problem.yaml", "validator_flags: " + flags},
                       {".timelimit", "1"},
                       {"data/secret/1.in", ""},
                       {"data/secret/1.ans", "yes 1\n"},
                       {"data/testdata.yaml", "output_validator_flags: " + group_flags}},
                      shouting);
  };
  EXPECT_EQ(with("", ""), "WA 0/100");
  EXPECT_EQ(with("float_tolerance 0.01", ""), "AC 100/100");
  EXPECT_EQ(with("", "float_absolute_tolerance 0.01"), "AC 100/100");
  EXPECT_EQ(with("float_tolerance 0.01", "case_sensitive"), "WA 0/100");
  EXPECT_EQ(with("float_tolerance 0.01", "space_change_sensitive"), "WA 0/100");
  EXPECT_THAT(refusal_of([&] { with("fuzzy", ""); }), HasSubstr("no flag `fuzzy`"));
}

TEST(Icpc, LegacyGroupsInheritTheirSettingsAndScoreAsOlympiadsDo) {
  const Tree settings{{"data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample"},
                      {"data/secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted"},
                      {"data/secret/a/testdata.yaml", "grader_flags: min\naccept_score: 30"},
                      {"data/secret/b/testdata.yaml", "grader_flags: min\naccept_score: 70"}};
  EXPECT_EQ(outcome_of(icpc_package("type: scoring", settings)), "AC 30/100");
  EXPECT_EQ(outcome_of(icpc_package("type: scoring", settings), "int main() { return 1; }"), "RE 0/100");
  EXPECT_EQ(outcome_of(icpc_package("type: scoring", {{"data/secret/testdata.yaml", "grading: custom"},
                                                      {"data/testdata.yaml", "range: 0 50"},
                                                      {"graders/g.py", "print('AC 7')"}})),
            "AC 8/50");
}

TEST(Icpc, CurrentGroupsCanRequireEarlierOnes) {
  const std::string yaml = "problem_format_version: 2025-09\ntype: scoring";
  Tree groups{{"data/secret/a/test_group.yaml", "max_score: 20"},
              {"data/secret/b/test_group.yaml", "max_score: 30"},
              {"data/secret/c/test_group.yaml", "max_score: 50\nscore_aggregation: sum\nrequire_pass: secret/a"},
              {"data/secret/c/4.in", "0 0\n"},
              {"data/secret/c/4.ans", "0\n"}};
  EXPECT_EQ(outcome_of(icpc_package(yaml, groups)), "WA 70/100");
  groups["data/secret/c/test_group.yaml"] = "max_score: 50\nrequire_pass: secret/b";
  EXPECT_EQ(outcome_of(icpc_package(yaml, groups)), "WA 20/100");
}

TEST(Icpc, IncludedFilesWinAClashOfNames) {
  const Tree package = icpc_package("", {{"include/c/main.c",
                                          "#include <stdio.h>\nlong add(long, long);\nint main() { long a, b; "
                                          "scanf(\"%ld %ld\", &a, &b); printf(\"%ld\", add(a, b)); }"}});
  EXPECT_EQ(outcome_of(package, "long add(long a, long b) { return a + b; }"), "AC 100/100");
}

TEST(Icpc, AZipKeepsItsLinkedTestsAndNoLinkLeadsOutside) {
  Tree files;
  for (const auto& [name, bytes] :
       icpc_package("name: Sum", {{"data/secret/b/10.in", "-> ../a/2.in"}, {"data/secret/b/10.ans", "-> ../a/2.ans"}}))
    files["sum/" + name] = bytes;
  const TempDir folder{{{"sum.zip", packed("a.zip", files)}}};
  const Problem problem = loaded(folder / "sum.zip");
  Strings names;
  for (const TestSource& test : problem.tests) names.push_back(test.name);
  EXPECT_THAT(names, ElementsAre("sample/1", "secret/a/2", "secret/b/10", "secret/b/3"));
  EXPECT_EQ(read_file(*problem.tests[2].input, kKiB), "-5 12\n");
  EXPECT_EQ(problem.rules.limits.time, 1500ms);

  files["sum/data/secret/b/10.in"] = "-> ../../../../../canary";
  folder.add({{"sum.zip", packed("a.zip", files)}, {"canary", ""}});
  EXPECT_THAT(refusal_of([&] { loaded(folder / "sum.zip"); }), HasSubstr("leads outside"));
  const TempDir unpacked{icpc_package("", {{"data/sample/2.ans", ""}})};
  fs::create_symlink(folder / "canary", unpacked / "data/sample/2.in");
  EXPECT_THAT(refusal_of([&] { loaded(unpacked.path()); }), HasSubstr("leads outside"));
}

TEST(Icpc, AMissingTimeLimitIsInferredOnceAndKept) {
  Tree package =
      icpc_package("limits: {time_multiplier: 10}",
                   {{"submissions/accepted/a.c",
                     "#include <time.h>\n" + replace_all(kRightSum, "long a", "while (clock() < 110000); long a")}});
  package.erase(".timelimit");
  const auto first = prepared(package);
  EXPECT_EQ(first->rules.limits.time, 2s);
  package["submissions/accepted/a.c"] = "int main() {}";
  const TempDir folder{package};
  Judgehost::Options options = judgehost_options();
  options.cache = folder / ".cache";
  Judgehost elsewhere{options};
  EXPECT_EQ(prepare(elsewhere, loaded(folder.path()), {}, first.get()).rules.limits.time, 2s);
  EXPECT_THAT(refusal_of([&] { prepare(elsewhere, loaded(folder.path()), {}); }), HasSubstr("(state_time_limit)"));
}

TEST(Formats, WhatIsNotSupportedIsRefusedByName) {
  const std::vector<std::pair<Tree, std::string>> cases{
      {icpc_package("problem_format_version: 2025-09\ntype: heuristic"), "`heuristic`"},
      {icpc_package("type: scoring\ngrading: {objective: min}"), "objective"},
      {icpc_package("", {{"data/sample/1.files/x", ""}}), "files for one test"},
      {icpc_package("", {{"include/cpp/run.cpp", "int main() { return fork(); }"}}), "starts processes"},
      {{{"testdata/config.yaml", "type: objective"}}, "`objective`"},
      {{{"testdata/config.yaml", "checker_type: lemon"}}, "`lemon`"},
      {{{"problem.xml", "<problem><judging run-count='2'/></problem>"}}, "multi-pass"}};
  for (const auto& [files, feature] : cases) {
    const TempDir folder{files};
    EXPECT_THAT(refusal_of([&] { loaded(folder.path()); }),
                testing::AllOf(HasSubstr(feature), HasSubstr("is not supported")));
  }
}

TEST(Polygon, GroupsHavePoliciesAndDependencies) {
  Tree package{{"problem.xml", R"(<problem><judging input-file="" output-file=""><testset name="tests">
    <time-limit>1000</time-limit><memory-limit>67108864</memory-limit>
    <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
    <tests><test group="1" points="10"/><test group="2" points="20"/><test group="2"/><test group="3" points="70"/></tests>
    <groups><group name="2" points-policy="complete-group"/><group name="3"><dependencies><dependency group="2"/></dependencies></group></groups>
    </testset></judging></problem>)"}};
  for (const char* name : {"tests/01", "tests/02", "tests/04"})
    package.insert({{name, "1 2\r\n"}, {name + std::string{".a"}, "3\r\n"}});
  EXPECT_THAT(refusal_of([&] { prepared(package); }), HasSubstr("download the full one"));
  package.insert({{"tests/03", "4000000000 1\n"}, {"tests/03.a", "4000000001\n"}});
  EXPECT_EQ(outcome_of(package), "WA 10/100");
  EXPECT_EQ(outcome_of(package, kRightSum), "AC 100/100");
}

TEST(Hydro, SubtasksShareWhatIsLeftAndAreFoundByNameWithoutAList) {
  Tree package{{"problem.yaml", "title: Sum\npid: P1"},
               {"testdata/1-1.in", "1 2"},
               {"testdata/1-1.out", "3"},
               {"testdata/2-1.in", "4000000000 1"},
               {"testdata/2-1.out", "4000000001"},
               {"testdata/3-1.in", "2 2"},
               {"testdata/3-1.out", "4"}};
  EXPECT_EQ(outcome_of(package), "WA 67/100");
  package["testdata/config.yaml"] = R"(
memory: 64
subtasks:
  - {id: 1, score: 40, type: sum, cases: [{input: 1-1.in, output: 1-1.out}, {input: 2-1.in, output: 2-1.out}]}
  - {id: 2, if: [1], time: 2s, cases: [{input: 3-1.in, output: 3-1.out}]})";
  EXPECT_EQ(outcome_of(package), "WA 20/100");
  EXPECT_EQ(prepared(package)->tests.back().rules.limits->time, 2s);
}

}  // namespace judge::test
