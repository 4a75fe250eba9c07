#include "tests/support/course.hpp"

namespace judge::test {

using testing::HasSubstr;
using Problems = InCourse;

TEST_F(Problems, AnEditMakesANewRevisionAndABrokenOneDisablesOnlyItself) {
  const Hash first = course().publisher.current("sum")->hash;
  folder.add({{"offered/sum/tests/2.ans", "8\n"}});
  EXPECT_NE(course().publisher.current("sum")->hash, first);
  folder.add({{"offered/sum/problem.yaml", "limit: 1"}});
  folder.add(sum_problem("", "offered/other/"));
  EXPECT_THAT(refusal_of([&] { course().publisher.current("sum"); }), HasSubstr("did you mean `limits`"));
  EXPECT_EQ(course().publisher.current("other")->id, "other");
  folder.add(sum_problem("", "offered/sum/"));
  EXPECT_EQ(course().publisher.current("sum")->hash, first);
}

TEST_F(Problems, AMovedFolderIsNoClashAndADifferentProblemIs) {
  folder.add(sum_problem("", "a/hw/"));
  folder.add(sum_problem("compare: tokens", "b/hw/"));
  course().publisher.add_problem(folder / "a/hw", false);
  EXPECT_THAT(refusal_of([&] { course().publisher.add_problem(folder / "b/hw", false); }), HasSubstr("(replace)"));
  fs::remove_all(folder / "a");
  EXPECT_EQ(course().publisher.add_problem(folder / "b/hw", false), "hw");
}

TEST_F(Problems, TheDatabaseAloneIsEnoughToJudge) {
  course().publisher.current("sum");
  fs::remove_all(folder / "offered/sum");
  options.judgehost.cache = folder / "empty cache";
  reopen();
  EXPECT_EQ(judgement_of(hand_in("ada", kRightSum)).verdict, Verdict::AC);
}

TEST_F(Problems, MayRestrictTheLanguages) {
  folder.add(sum_problem("languages: [c11]", "offered/sum/"));
  EXPECT_EQ(show_submission(course(), Viewer::local(), hand_in("ada", kRightSum)).language, "c11");
  EXPECT_EQ(refusal_of(
                [&] { submit(course(), Viewer::local(), {.user = "ada", .problem = "sum", .files = {{"a.py", ""}}}); }),
            "the problem takes only c11, not python");
}

}  // namespace judge::test
