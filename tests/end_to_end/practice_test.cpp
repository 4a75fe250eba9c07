#include "tests/end_to_end/common.hpp"

namespace judge::test {
namespace {

constexpr const char* kLargestFromZero = "n = int(input())\nprint(max([0] + [int(x) for x in input().split()]))\n";

TEST(Practice, FindsSamplesAsContestToolsSaveThemAndStoresNothing) {
  const std::string program{
      "\x7f"
      "ELF\0\0\0\1\2\0\0\0\7",
      13};
  const std::vector<Tree> layouts{
      {{"test/sample-1.in", "1 2\n"}, {"test/sample-1.out", "3\n"}},
      {{"in1.txt", "1 2\r\n"},
       {"ans1.txt",
        "\xEF\xBB\xBF"
        "3\r\n"},
       {"out1.txt", "old\n"}},
      {{"in_1.txt", "1 2\n"}, {"out_1.txt", "3"}},
      {{"a_input0.txt", "1 2\n"},
       {"a_output0.txt", "3\n"},
       {"b.c", ""},
       {"b_input0.txt", "x\n"},
       {"b_output0.txt", "y\n"}},
      {{"1.in", "1 2\n"}, {"1.ans", "3\n"}, {"b.c", ""}, {"b1.in", "x\n"}, {"b1.ans", "y\n"}, {"notes.txt", "hi\n"}},
      {{"a.in", "1 2\n"}, {"a.ans", "3\n"}, {"a.out", program}, {"a", program}},
      {{"input.txt", "1 2\n"}, {"expected.txt", "3\n"}, {"output.txt", "old\n"}},
      {{"samples/a/1.in", "1 2\n"}, {"samples/a/1.ans", "3\n"}, {"samples/b/1.in", "x\n"}, {"samples/b/1.ans", "y\n"}},
      {{".cph/.a.c_0f.prob",
        R"({"tests": [{"id": 1, "input": "1 2", "output": "3"}], "timeLimit": 9000, "url": ""})"}}};
  for (const Tree& layout : layouts) {
    const Site site{layout, {{"a.c", kRightSum}}};
    const Outcome outcome = site.run({"test", "a.c", "--json"});
    EXPECT_EQ(outcome.status, 0) << layout.begin()->first << outcome;
    EXPECT_THAT(rows_of(outcome.json().at("tests"), {"verdict"}), ElementsAre("AC")) << layout.begin()->first;
    EXPECT_THAT(entries_of(site.data()), IsEmpty());
  }
}

TEST(Practice, ShowsWhatDiffersAndExitsAsSubmitDoes) {
  const Site site{
      {{"max.py", kLargestFromZero}, {"cases/1.in", "1\n-4\n"}, {"cases/1.ans", "-4\n"}, {"cases/2.in", "1\n1\n"}}};
  EXPECT_THAT(site.refusal({"test", "max.py"}), AllOf(HasSubstr("no samples beside max.py"), HasSubstr("--tests DIR")));
  const Outcome outcome = site.run({"test", "max.py", "--tests", "cases"});
  EXPECT_EQ(outcome.status, 1) << outcome;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("expected  -4"), HasSubstr("actual    0"), Not(HasSubstr("submission"))));
  EXPECT_THAT(outcome.err, HasSubstr("2.in has no answer"));
  EXPECT_EQ(site.run({"test", "max.py", "--tests", "cases", "--tolerance", "4"}).status, 0);
}

TEST(Practice, StressFindsADifferenceFromOneSampleAndSaysThatItIsUnlikeIt) {
  const Site site{{{"a.c", "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); }"},
                   {"slow.py", "input()\nprint(len(set(input().split())))\n"},
                   {"1.in", "4\n2 3 5 9\n"},
                   {"1.ans", "4\n"}}};
  const Json found =
      site.json({"stress", "a.c", "--reference", "slow.py", "--save", "--inputs", "90", "--for", "10min"})
          .at("counterexample");
  EXPECT_EQ(row_of(found, {"input", "unlike_samples"}), "2\n1 1\n true");
  EXPECT_THAT(rows_of(site.json({"test", "a.c"}).at("tests"), {"verdict"}), ElementsAre("AC", "WA"));
  EXPECT_EQ(site.run({"stress", "slow.py", "--reference", "slow.py", "--inputs", "15"}).status, 0);
  EXPECT_THAT(entries_of(site.data()), IsEmpty());
}

TEST(Practice, ASavedInputJoinsTheSamplesHoweverTheyAreNamed) {
  const std::vector<Tree> layouts{{{"I.in", "1 2\n"}, {"I.out", "3\n"}},
                                  {{"in1.txt", "1 2\n"}, {"ans1.txt", "3\n"}},
                                  {{".cph/.i.c_0f.prob", R"({"tests": [{"input": "1 2", "output": "3"}]})"}}};
  for (const Tree& layout : layouts) {
    const Site site{layout,
                    {{"i.c", kOverflowingSum}, {"right.c", kRightSum}, {"stress.py", "print(4000000000, 1)\n"}}};
    site.run({"stress", "i.c", "--reference", "right.c", "--generator", "stress.py", "--save"});
    EXPECT_THAT(rows_of(site.json({"test", "i.c"}).at("tests"), {"verdict"}), UnorderedElementsAre("AC", "WA"))
        << layout.begin()->first;
  }
}

TEST(Practice, StressTakesAFormatOrAGeneratorInPlaceOfSamples) {
  const Site site{{{"wrong.c", kOverflowingSum},
                   {"right.c", kRightSum},
                   {"crash.c", "int main() { return 3; }"},
                   {"format.txt", "a b\nwhere\n  a in 0..10^10\n  b in 0..10^10\n"},
                   {"make.py", "print(4000000000, 1)\n"}}};
  const Strings stress{"stress", "wrong.c", "--reference", "right.c"};
  EXPECT_THAT(site.refusal(stress), HasSubstr("--generator FILE"));
  for (Strings command : {Strings{"--input-format", "format.txt"}, Strings{"--generator", "make.py"}}) {
    command.insert(command.begin(), stress.begin(), stress.end());
    EXPECT_EQ(site.json(command).at("counterexample").at("verdict"), "WA");
  }
  site.add({{"1.in", "1 2\n"}});
  EXPECT_THAT(site.refusal({"stress", "right.c", "--reference", "crash.c"}),
              HasSubstr("the reference crashes on test 1"));
}

}  // namespace
}  // namespace judge::test
