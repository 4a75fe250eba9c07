#include "judge/classroom/similarity/similarity.hpp"

#include "judge/classroom/similarity/matches.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/programs.hpp"

namespace judge::test {

class Similarity : public testing::Test {
 protected:
  void add(const std::string& user, const std::string& source, const std::string& name = "a.c") {
    submissions.push_back(
        {.id = std::ssize(submissions) + 1, .user = user, .problem = "p", .files = Files{{name, source}}});
  }
  Strings ranking(Comparable work = {}) {
    for (const Submission& submission : submissions)
      (submission.user.starts_with("old") ? work.earlier : work.submissions).push_back(&submission);
    pairs = find_similar(work, shared_judgehost().languages(), 10).pairs;
    Strings names;
    for (const SimilarPair& pair : pairs)
      names.push_back(std::min(pair.first.user, pair.second.user) + "~" + std::max(pair.first.user, pair.second.user));
    return names;
  }

  std::vector<Submission> submissions;
  std::vector<SimilarPair> pairs;
};

TEST_F(Similarity, DisguisedCopiesRankAboveAClassOfIndependentPrograms) {
  for (unsigned seed = 0; seed < 80; ++seed) add("s" + std::to_string(seed), random_program(seed));
  add("copy", random_program(5, true));
  add("broken", replace_all(random_program(17, true), "return 1;", "return 1 \""));
  add("padded", random_program(40, true) + random_program(1000));
  const Strings top = ranking();
  ASSERT_GE(top.size(), 3U);
  EXPECT_THAT(Strings(top.begin(), top.begin() + 3),
              testing::UnorderedElementsAre("copy~s5", "broken~s17", "padded~s40"));
  EXPECT_EQ(pairs.front().similarity, 1);
  EXPECT_GE(pairs.front().matches.size(), 4U);
}

TEST_F(Similarity, ACopyOfARealSolutionRanksAboveTheOtherRealOnes) {
  for (const Path& file : files_below(built_installation().problems() / "false-coin/submissions/AC")) {
    const std::string source = read_text(file, kMiB);
    add(file.filename(), source, file.filename());
    add("copy of " + file.filename().string(), replace_all(replace_all(source, "coin", "piece"), "\n", "\n\n"),
        file.filename());
  }
  const Strings top = ranking();
  ASSERT_GE(top.size(), submissions.size() / 2);
  for (size_t i = 0; i < submissions.size() / 2; ++i)
    EXPECT_EQ(split(replace_all(top[i], "copy of ", ""), '~').front(),
              split(replace_all(top[i], "copy of ", ""), '~').back());
}

TEST_F(Similarity, StarterCodeAndWhatMostShareAreLeftOut) {
  const std::string given = random_program(900) + random_program(901);
  for (unsigned seed = 0; seed < 2; ++seed) add("s" + std::to_string(seed), given + random_program(seed));
  EXPECT_EQ(ranking().size(), 1U);
  EXPECT_THAT(ranking({.starter = {{"given.c", given}}}), testing::IsEmpty());
  for (unsigned seed = 2; seed < 12; ++seed) add("s" + std::to_string(seed), given + random_program(seed));
  EXPECT_THAT(ranking(), testing::IsEmpty());
}

TEST_F(Similarity, EarlierWorkIsComparedWithThisYearsButNotWithItselfOrItsAuthor) {
  for (const char* user : {"old1", "old2", "ada", "ada"}) add(user, random_program(1));
  EXPECT_THAT(ranking(), testing::AllOf(testing::SizeIs(4), testing::Each(testing::StartsWith("ada~old"))));
}

TEST_F(Similarity, ATeamCountsOnceInWhatIsCommonAndIsNotComparedWithItself) {
  for (const char* member : {"t1", "t2", "t3", "t4", "t5"}) {
    add(member, random_program(1));
    submissions.back().paths = {"Team/a.c"};
  }
  add("copy", random_program(1, true));
  add("other", random_program(2));
  EXPECT_THAT(ranking(), testing::UnorderedElementsAre("copy~t1", "copy~t2", "copy~t3", "copy~t4", "copy~t5"));
}

TEST_F(Similarity, ACopyIsFoundInProgramsThatHaveThousandsOfShinglesOfTheirOwn) {
  const auto table = [](int first) {
    std::string text = "int t[] = {";
    for (int i = first; i < first + 2000; ++i) text.append(std::to_string(i)).append(",");
    return text + "};\n";
  };
  add("ada", table(10'000) + table(50'000));
  add("bob", table(20'000) + table(50'000));
  EXPECT_THAT(ranking(), testing::ElementsAre("ada~bob"));
}

TEST_F(Similarity, WhatIsShownOfAPairIsBoundedHoweverItsLinesAreLaidOut) {
  for (const std::string separator : {",", ",\n"}) {
    submissions.clear();
    Strings numbers(3000);
    for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = std::to_string(i);
    add("ada", "int t[] = {" + join(numbers, separator) + "};\n");
    for (size_t i = 0; i < numbers.size(); i += 15) numbers[i] = "-1";
    add("bob", "int t[] = {" + join(numbers, separator) + "};\n");
    ASSERT_THAT(ranking(), testing::SizeIs(1));
    EXPECT_EQ(pairs.front().matches.size(), separator == "," ? 1U : 100U);

    const Excerpts shown = excerpts_of(pairs.front(), *submissions[0].files, *submissions[1].files);
    Strings lines;
    for (const auto& [left, right] : shown.sides) append(lines, left.lines);
    EXPECT_EQ(lines.size(), separator == "," ? 1U : 400U);
    EXPECT_EQ(shown.cut, separator != ",");
    EXPECT_LT(lines.front().size(), 210U);
  }
}

}  // namespace judge::test
