#include "judge/service/assignments/grade_exports.hpp"

#include "judge/service/assignments/assignments.hpp"
#include "judge/service/queue/rejudge.hpp"
#include "tests/support/course.hpp"

namespace judge::test {

using GradeExports = InCourse;

TEST_F(GradeExports, MarksThatARejudgeOvertookOnTheirWayOutCanStillBeKept) {
  const Viewer teacher = Viewer::local();
  add_assignment(course(), teacher, {.name = "hw", .parts = {{"sum", 90}}}, false);
  judgement_of(hand_in("ada", kRightSum));
  const GradeExport made = export_of(grades_of(course(), teacher, "hw"), false);
  folder.add({{"offered/sum/tests/3.ans", "0\n"}});
  judge_locally(course(), queue_rejudge(course(), teacher, {}).submissions);
  record_export(course(), teacher, "hw", made);
  EXPECT_EQ(shown_score(grades_of(course(), teacher, "hw").students.at(0).total), 60);
  EXPECT_EQ(grades_of(course(), teacher, "hw", {.no_lower = true}).students.at(0).total, 90);
}

}  // namespace judge::test
