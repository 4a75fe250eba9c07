// Counterexamples for problems that have only tests and a right solution.
#include "tests/end_to_end/common.hpp"

namespace judge::test {
namespace {

/// Reads a list into `a`, and then runs `body`.
std::string list_program(const std::string& body) {
  return "#include <stdio.h>\nint main() { int n, a[99], r = 0; scanf(\"%d\", &n);\n"
         "for (int i = 0; i < n; ++i) scanf(\"%d\", a + i);\n" +
         body + "\nprintf(\"%d\\n\", r); }\n";
}

/// How many different numbers a sorted list has. No test has a number three times.
Tree different_numbers(const std::string& more_settings = "") {
  return {{"count/problem.yaml", "limits: {time: 20s, memory: 64MB}\nreference: right.c\n" + more_settings},
          {"count/right.c", list_program("for (int i = 0; i < n; ++i) { int seen = 0;\n"
                                         "for (int j = 0; j < i; ++j) seen |= a[j] == a[i]; r += !seen; }")},
          {"count/tests/sample.in", "3\n2 2 7\n"},
          {"count/tests/1.in", "1\n5\n"},
          {"count/tests/2.in", "2\n1 1\n"},
          {"count/tests/3.in", "4\n10 20 30 99\n"},
          {"count/tests/4.in", "2\n1 2\n"},
          {"count/tests/5.in", "12\n1 1 2 3 3 4 6 8 8 70 99 99\n"},
          {"class/needs_order.c", list_program("for (int i = 0; i < n; ++i) r += i == 0 || a[i] > a[i - 1];")},
          {"class/skips_pairs.c", list_program("for (int i = 0; i < n; ++i, ++r) i += i + 1 < n && a[i] == a[i + 1];")},
          {"class/counts_all.c", list_program("r = n;")}};
}

Json explained(const Site& site, const std::string& file) {
  return site.json({"submit", "./count", file, "--explain"}).at("feedback");
}

bool has_counterexample(const Json& object) {
  const Json* found = object.as_object().if_contains("counterexample");
  return found && !found->is_null();
}

TEST(InferredCounterexample, IsTinyAndValidAndNoHiddenTest) {
  const Site site{different_numbers()};
  const Json found = explained(site, "class/counts_all.c").at("counterexample");
  // `1 1` is a hidden test.
  EXPECT_THAT(text_of(found.at("input")), MatchesRegex("2\n(2 2|3 3|4 4|5 5|6 6|7 7|8 8|9 9)\n"));
  EXPECT_EQ(row_of(found, {"expected", "actual", "verdict", "inferred", "unconfirmed"}), "1\n 2\n WA true true");
}

TEST(InferredCounterexample, IsConfirmedOnlyByASolutionThatPassesTheTests) {
  const Site site{different_numbers(), {{"count/submissions/AC/other.c", list_program("r = 1;")}}};
  const auto found = [&] { return site.json({"stress", "./count", "class/counts_all.c"}).at("counterexample"); };
  EXPECT_THAT(keys_of(found()), Contains("unconfirmed"));
  site.add({{"count/submissions/AC/other.c", read_file(site / "class/needs_order.c", kMiB)}});
  EXPECT_THAT(keys_of(found()), Not(Contains("unconfirmed")));
}

TEST(InferredCounterexample, AuditCatchesOnlyTheWrongProgramAndAddsItsTestInOneStep) {
  const Site site{different_numbers()};
  EXPECT_THAT(site.run({"grade", "class", "--problem", "./count", "--audit"}).out,
              HasSubstr("judge audit --batch class --save"));
  const Outcome audited = site.run({"audit", "--batch", "class", "--save", "--json"});
  EXPECT_EQ(audited.status, 1) << audited;
  EXPECT_EQ(audited.json().at("audited"), 2);
  ASSERT_THAT(rows_of(audited.json().at("caught"), {"user"}), ElementsAre("skips_pairs"));
  const Json caught = audited.json().at("caught").at(0);
  EXPECT_EQ(read_file(text_of(caught.at("saved")), kMiB), text_of(caught.at("counterexample").at("input")));
  EXPECT_EQ(site.json({"stress", "./count", "class/skips_pairs.c"}).at("counterexample").at("verdict"), "WA");
  const Strings accepted{"verdicts", "--verdict", "AC"};
  EXPECT_THAT(rows_of(site.json(accepted).at("submissions"), {"user"}),
              UnorderedElementsAre("needs_order", "skips_pairs"));

  site.run({"rejudge", "--problem", "count"});
  EXPECT_THAT(rows_of(site.json(accepted).at("submissions"), {"user"}), ElementsAre("needs_order"));
  EXPECT_EQ(site.run({"audit"}).status, 0);
}

TEST(InferredCounterexample, NeedsTheValidatorAndEveryAcceptedSolutionThatWorks) {
  const Strings stress{"stress", "./count", "class/skips_pairs.c", "--inputs", "200"};
  const Site validated{
      different_numbers("validator: no_triples.c\n"),
      {{"count/no_triples.c", list_program("for (int i = 2; i < n; ++i) if (a[i] == a[i - 2]) return 1;")}}};
  const Json report = validated.json(stress);
  EXPECT_FALSE(has_counterexample(report));
  EXPECT_EQ(report.at("objector"), "a validator");

  const Site site{
      different_numbers("input_format: |\n  n\n  a[n]\n  where\n    n in 1..3\n    a in 1..99\n    sorted(a)\n"),
      {{"count/submissions/AC/broken.py", "print 1\n"}, {"count/submissions/AC/wrong.c", list_program("")}}};
  EXPECT_TRUE(has_counterexample(site.json(stress)));
  fs::copy(site / "class/skips_pairs.c", site / "count/submissions/AC/other.c");
  EXPECT_FALSE(has_counterexample(site.json(stress)));
}

TEST(InferredCounterexample, IsNotOneOnWhichALoneReferenceOverrunsAnArray) {
  const Site site{
      different_numbers("input_format: |\n  n\n  a[n]\n  where\n    n in 1..9\n    a in 1..120\n    increasing(a)\n"),
      {{"count/right.c",
        "char seen[100], room[100];\n" + list_program("for (int i = 0; i < n; ++i) r += !seen[a[i]]++;")},
       {"small.c", list_program("for (int i = 0; i < n; ++i) r += a[i] < 100;")}}};
  EXPECT_FALSE(has_counterexample(site.json({"stress", "./count", "small.c", "--inputs", "100"})));
}

TEST(InferredCounterexample, ComesFromAPackagesAcceptedSolutionsAndCanJoinItsTests) {
  Tree files = different_numbers();
  Tree package{{"p/problem.yaml", "name: Count\n"}, {"p/submissions/accepted/right.c", files.at("count/right.c")}};
  const std::map<std::string, std::string> answers{{"sample", "2"}, {"1", "1"}, {"2", "1"},
                                                   {"3", "4"},      {"4", "2"}, {"5", "8"}};
  for (const auto& [name, answer] : answers) {
    package["p/data/secret/" + name + ".in"] = files.at("count/tests/" + name + ".in");
    package["p/data/secret/" + name + ".ans"] = answer + "\n";
  }
  const Site site{files, package};
  const Json report = site.json({"stress", "./p", "class/skips_pairs.c", "--save", "--time", "20s"});
  EXPECT_THAT(text_of(report.at("saved")), HasSubstr("p/data/secret/stress-"));
  EXPECT_EQ(site.json({"submit", "./p", "class/skips_pairs.c", "--time", "20s"}).at("verdict"), "WA");
  EXPECT_EQ(site.json({"submit", "./p", "class/needs_order.c", "--time", "20s"}).at("verdict"), "AC");
}

TEST(InferredCounterexample, WithoutConfidenceOnlyStaffLearnWhy) {
  const Site site{different_numbers()};
  // They agree on all tests, and on little else.
  site.add({{"count/submissions/AC/other.c", list_program("if (n > 1 && a[0] > 2 && a[0] != 10) return 1;\nfor (int i "
                                                          "= 0; i < n; ++i) r += i == 0 || a[i] > a[i - 1];")}});
  const Json feedback = explained(site, "class/counts_all.c");
  EXPECT_FALSE(has_counterexample(feedback));
  EXPECT_THAT(text_of(feedback.at("obstacle")),
              AllOf(HasSubstr("crash or disagree"), HasSubstr("AC/other.c fails on")));
  const Outcome inferred = site.run({"problem", "infer", "./count"});
  EXPECT_EQ(inferred.status, 1);
  EXPECT_THAT(lines_of(trim(inferred.out)), Each(StartsWith("# ")));
  EXPECT_THAT(site.refusal({"stress", "./count", "class/counts_all.c"}), HasSubstr("crash or disagree"));

  site.run({"grade", "class", "--problem", "./count", "--out", "results"});
  EXPECT_THAT(read_file(site / "results/feedback/counts_all.txt", kMiB),
              AllOf(Not(HasSubstr("disagree")), Not(HasSubstr("input"))));
}

TEST(InferredCounterexample, IsNotOneWhereOnlyRoundingDecides) {
  const auto comparing = [](const std::string& condition) {
    return "#include <stdio.h>\nint main() { double x; scanf(\"%lf\", &x); puts(" + condition +
           R"( ? "low" : "high"); })";
  };
  const Site site{{{"p/problem.yaml", "limits: {time: 20s, memory: 64MB}\nreference: right.c\n"},
                   {"p/right.c", comparing("x < 2")},
                   {"p/tests/1.in", "0.1234567\n"},
                   {"p/tests/2.in", "1.9\n"},
                   {"p/tests/3.in", "3\n"},
                   {"near.c", comparing("x <= 2")},
                   {"far.c", comparing("x < 2.5")}}};
  EXPECT_FALSE(has_counterexample(site.json({"stress", "./p", "near.c", "--inputs", "200"})));
  EXPECT_TRUE(has_counterexample(site.json({"stress", "./p", "far.c", "--inputs", "200"})));
}

TEST(InferredCounterexample, IsNoLargePartOfAHiddenTest) {
  std::string numbers = "1";
  for (int i = 1; i < 90; ++i) numbers += " " + std::to_string(i);
  // It fails only on the test and on what is nearly all of it, and there it hangs.
  const std::string spy =
      "r = n > 87 && a[40] == 40 && a[80] == 80 ? 0 : 1; while (!r && n < 90) { volatile int spin = 0; ++spin; }\n"
      "for (int i = 1; r && i < n; ++i) r += a[i] > a[i - 1];";
  const Site site{different_numbers(), {{"count/tests/6.in", "90\n" + numbers + "\n"}, {"spy.c", list_program(spy)}}};
  site.add({{"count/problem.yaml", "limits: {time: 1s, memory: 64MB}\nreference: right.c\n"}});
  EXPECT_FALSE(has_counterexample(explained(site, "spy.c")));
}

TEST(InferredCounterexample, NeedsAReferenceWhoseOutputCanStandForTheAnswers) {
  const Strings stress{"stress", "./count", "class/needs_order.c"};
  const Site wrong{different_numbers(), {{"count/tests/1.ans", "7\n"}}};
  EXPECT_THAT(wrong.refusal(stress), HasSubstr("the reference does not give the stored answer to test 1"));
  const Site talkative{different_numbers("compare: contains\n"), {{"count/tests/1.ans", "1\n"}}};
  talkative.add({{"count/right.c", list_program("printf(\"There are \"); r = 1;")}});
  EXPECT_THAT(talkative.refusal(stress), HasSubstr("only a part of what the reference prints"));
  const Site impossible{different_numbers("input_format: |\n  n\n  a[n]\n  where\n    n, a in 1..99\n    n < 0\n")};
  EXPECT_THAT(impossible.refusal(stress), HasSubstr("no small input could be made"));
}

TEST(InferredCounterexample, IsSoughtAgainWhenTestsAreAddedForIt) {
  const Site site{different_numbers()};
  for (const char* name : {"2", "3", "4", "5"}) fs::remove(site / "count/tests" / (std::string{name} + ".in"));
  EXPECT_THAT(text_of(explained(site, "class/counts_all.c").at("obstacle")), HasSubstr("too few different tests"));
  site.add(different_numbers());
  site.add({{"count/tests/2.in", "2\n1 3\n"}, {"count/tests/5.in", "3\n1 2 9\n"}});
  site.run({"rejudge", "--problem", "count"});
  EXPECT_TRUE(has_counterexample(site.json({"show", "1", "--explain"}).at("feedback")));
}

TEST(ProblemInfer, PrintsAKeyThatCanBeKeptAndCorrected) {
  const Site site{different_numbers()};
  const Outcome inferred = site.run({"problem", "infer", "./count"});
  EXPECT_EQ(inferred.status, 0) << inferred;
  EXPECT_THAT(inferred.out,
              AllOf(StartsWith("\ninput_format: |\n  n\n  a[n]\n  where\n    n in 1..12\n    a in 1..99\n"),
                    HasSubstr("    sorted(a)\n")));
  const Strings stress{"stress", "./count", "class/needs_order.c", "--inputs", "200"};

  site.add(different_numbers(inferred.out));
  EXPECT_THAT(site.json({"problem", "verify", "./count"}).at("warnings").as_array(), IsEmpty());
  EXPECT_FALSE(has_counterexample(site.json(stress)));
  site.add(different_numbers(replace_all(inferred.out, "    sorted(a)\n", "")));
  EXPECT_TRUE(has_counterexample(site.json(stress)));

  site.add(different_numbers(replace_all(inferred.out, "sorted", "increasing")));
  EXPECT_THAT(site.run({"problem", "verify", "./count"}).out,
              HasSubstr("test 2 does not fit `input_format`: `increasing(a)` does not hold"));
  site.add(different_numbers(replace_all(inferred.out, "sorted", "sortd")));
  EXPECT_THAT(site.refusal(stress), AllOf(HasSubstr("problem.yaml:4"), HasSubstr("did you mean `sorted`?")));
  site.add(different_numbers("input_format: none\n"));
  EXPECT_FALSE(has_counterexample(explained(site, "class/counts_all.c")));
}

TEST(ProblemInfer, AnExportKeepsTheFormatAndTheAcceptedSolutions) {
  const Site site{different_numbers("input_format: |\n  n\n  a[n]\n  where\n    n in 1..12\n    a in 1..99\n")};
  fs::create_directories(site / "count/submissions/AC");
  fs::copy(site / "class/needs_order.c", site / "count/submissions/AC/needs_order.c");
  site.run({"submit", "./count", "class/counts_all.c"});
  fs::remove_all(site / "count");
  site.run({"problem", "export", "count", "copy"});
  EXPECT_THAT(read_file(site / "copy/problem.yaml", kMiB), HasSubstr("a in 1..99"));
  EXPECT_TRUE(fs::exists(site / "copy/submissions/AC/needs_order.c"));
}

}  // namespace
}  // namespace judge::test
