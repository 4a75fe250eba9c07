#include "judge/problem/scaffold.hpp"
#include "tests/support/packages.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Each file holds its own path, so a copy still tells where it came from.
Tree files_holding_their_paths(const std::string& paths) {
  Tree files;
  for (const std::string& path : words_of(paths)) files["mine/" + path] = path;
  return files;
}

/// "NAME=INPUT>ANSWER" for each test in order, with a star before a sample.
std::string pairs_loaded_from(const Path& folder) {
  const Problem problem = load_problem(
      folder, {.languages = shared_judgehost().languages(), .given = {.time = Millis{1000}, .memory = 64 * kMiB}});
  Strings pairs;
  for (const TestSource& test : problem.tests)
    pairs.push_back((test.sample ? "*" : "") + test.name + "=" + read_file(*test.input, kKiB) + ">" +
                    read_file(test.answer.value(), kKiB));
  return join(pairs, " ");
}

std::string pairs_in_bare_folder(const std::string& paths) {
  const TempDir folder{files_holding_their_paths(paths)};
  return pairs_loaded_from(folder / "mine");
}

std::string pairs_in_new_problem(const std::string& paths) {
  const TempDir folder{files_holding_their_paths(paths)};
  write_problem(folder / "new", {.inputs = {folder / "mine"}, .title = "New", .time = "1s", .memory = "64MB"});
  return pairs_loaded_from(folder / "new");
}

TEST(Pairing, ABareFolderAndANewProblemUnderstandTheSameNames) {
  struct Scheme {
    std::string files, in_folder;
    std::string in_new_problem = in_folder;
  };
  const std::vector<Scheme> schemes{
      // Standard names.
      {"1.in 1.out 10.in 10.out 2.in 2.ans", "1=1.in>1.out 2=2.in>2.ans 10=10.in>10.out"},
      {"1.IN 1.OUT", "1=1.IN>1.OUT"},
      {"A.in a.Out", "A=A.in>a.Out"},
      {"1.txt 1.out 2.txt 2.ans", "1=1.txt>1.out 2=2.txt>2.ans"},
      {"input1.in output1.out", "input1=input1.in>output1.out"},
      {"a_input1.txt a_output1.txt", "a_input1=a_input1.txt>a_output1.txt"},
      // Standard names for which a new problem names its tests otherwise, since it goes by the input's stem.
      {"1.in.txt 1.out.txt 2.in.txt 2.ans", "1=1.in.txt>1.out.txt 2=2.in.txt>2.ans",
       "1.in=1.in.txt>1.out.txt 2.in=2.in.txt>2.ans"},
      {"input1.txt output1.txt", "1=input1.txt>output1.txt", "input1=input1.txt>output1.txt"},
      {"INPUT1.TXT OUTPUT1.TXT", "1=INPUT1.TXT>OUTPUT1.TXT", "INPUT1=INPUT1.TXT>OUTPUT1.TXT"},
      {"a.in1 a.ou1 a.in2 a.out2", "a1=a.in1>a.ou1 a2=a.in2>a.out2", "a=a.in1>a.ou1 a-2=a.in2>a.out2"},
      // Loose names.
      {"01 01.a 02 02.a", "01=01>01.a 02=02>02.a"},
      {"1.in 1.a", "1=1.in>1.a"},
      {"big.dat big.ans", "big=big.dat>big.ans"},
      {"input.txt output.txt", "input=input.txt>output.txt"},
      {"input1.txt answer1.txt input2.txt expected2.txt",
       "input1=input1.txt>answer1.txt input2=input2.txt>expected2.txt"},
      {"min_in.txt min_out.txt", "min_in=min_in.txt>min_out.txt"},
      {"in1.txt ans1.txt", "in1=in1.txt>ans1.txt"},
      {"input.1 output.1 input.2 output.2", "input=input.1>output.1 input-2=input.2>output.2"},
      {"in/1.txt out/1.txt in/2.txt out/2.txt", "1=in/1.txt>out/1.txt 2=in/2.txt>out/2.txt"},
      {"Input/1.in Output/1.out", "1=Input/1.in>Output/1.out"},
      {"input/input00.txt output/output00.txt", "input00=input/input00.txt>output/output00.txt"},
      {"sample1 sample1.a", "*sample1=sample1>sample1.a"},
      // Both kinds at once, and a choice of answers.
      {"1.in 1.out 2.in 2.a README.md", "1=1.in>1.out 2=2.in>2.a"},
      {"1.in 1.ans 1.out", "1=1.in>1.out"},
      {"1.txt 1.ans 1.out", "1=1.txt>1.out"},
      {"1.in 1.a 1.ans", "1=1.in>1.ans"},
      {"in1.txt in1.out out1.txt", "in1=in1.txt>in1.out"},
      {"1.in 1.out sample.in sample.out", "1=1.in>1.out *sample=sample.in>sample.out",
       "*sample=sample.in>sample.out 1=1.in>1.out"}};
  for (const Scheme& scheme : schemes) {
    SCOPED_TRACE(scheme.files);
    EXPECT_EQ(pairs_in_bare_folder(scheme.files), scheme.in_folder);
    EXPECT_EQ(pairs_in_new_problem(scheme.files), scheme.in_new_problem);
  }
}

TEST(Pairing, LooseNamesAddNothingToAFolderThatIsCompleteWithoutThem) {
  EXPECT_EQ(pairs_in_bare_folder("1.in 1.out 02 02.a"), "1=1.in>1.out");
  EXPECT_EQ(pairs_in_bare_folder("1.in 1.out in/2.txt out/2.txt"), "1=1.in>1.out");
  EXPECT_EQ(pairs_in_bare_folder("input1.txt output1.txt input2.txt expected2.txt"), "1=input1.txt>output1.txt");
}

TEST(Pairing, ANewProblemTakesEachWholeTestAndNoStrayAnswerOrDocument) {
  EXPECT_EQ(pairs_in_new_problem("input1.txt output1.txt output2.txt README.md"), "input1=input1.txt>output1.txt");
  EXPECT_EQ(pairs_in_new_problem("1.in 1.out input2.txt output2.txt"), "1=1.in>1.out input2=input2.txt>output2.txt");
}

TEST(Pairing, HydroKnowsOnlyStandardNames) {
  EXPECT_EQ(pairs_in_bare_folder("testdata/1.in testdata/1.out testdata/2.in testdata/2.a"),
            "1=testdata/1.in>testdata/1.out");
}

TEST(Pairing, LooseNamesDoNotMakeAProblemOfAFolderThatHoldsAnythingElse) {
  for (const char* paths :
       {"main.c main.out", "main.c input.txt output.txt", "in/1.txt out/1.txt sum/problem.yaml", "01 01.a sum.zip",
        "01 01.a 02", "01 01.a 02.a", "1.dat 1.inp 1.a", "in/a/1.txt out/a/1.txt"}) {
    const TempDir folder{files_holding_their_paths(paths)};
    EXPECT_FALSE(is_problem(folder / "mine")) << paths;
  }
}

TEST(Pairing, AnAnswerOutsideABareFolderDoesNotCount) {
  const TempDir folder{files_holding_their_paths("in/1.txt out/1.txt")};
  EXPECT_TRUE(is_problem(folder / "mine"));
  EXPECT_FALSE(is_problem(folder / "mine/in"));
}

TEST(Pairing, AnInputWithoutAnAnswerIsRefusedByName) {
  EXPECT_THAT(refusal_of([] { pairs_in_bare_folder("1.in 1.out 2.in"); }), HasSubstr("2.in has no answer"));
  EXPECT_THAT(refusal_of([] { pairs_in_new_problem("1.in 1.out 2.in"); }), HasSubstr("2.in has no answer"));
}

TEST(Pairing, ANewProblemLeavesOnlyMissingAnswersToItsSolution) {
  const TempDir folder{files_holding_their_paths("a.in1 a.ou1 b.in2 right.c")};
  write_problem(folder / "new", {.solution = folder / "mine/right.c", .inputs = {folder / "mine"}});
  const Path tests = folder / "new/tests";
  EXPECT_THAT(files_below(tests), ElementsAre(tests / "a.ans", tests / "a.in", tests / "b.in"));
}

}  // namespace
}  // namespace judge::test
