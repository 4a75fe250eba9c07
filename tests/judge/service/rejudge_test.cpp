#include "judge/service/queue/rejudge.hpp"

#include "tests/support/course.hpp"

namespace judge::test {

using Rejudging = InCourse;

TEST_F(Rejudging, ABrokenProblemIsNamedAndStopsNoOther) {
  folder.add(sum_problem("", "offered/other/"));
  hand_in("ada", kRightSum, "other");
  const SubmissionId sound = hand_in("ada", kRightSum);
  folder.add({{"offered/other/problem.yaml", "limit: 1"}});
  Strings warnings;
  course().catalog.on_warning([&](const Message& warning) { warnings.push_back(warning.text); });
  EXPECT_THAT(queue_rejudge(course(), Viewer::local(), {}).submissions, testing::ElementsAre(sound));
  EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("`other` are left out")));
  EXPECT_THAT(refusal_of([&] { queue_rejudge(course(), Viewer::local(), {.filter = {.problem = "other"}}); }),
              testing::HasSubstr("problem.yaml:1"));
}

}  // namespace judge::test
