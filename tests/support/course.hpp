#pragma once

#include "judge/service/classes/results.hpp"
#include "judge/service/queue/local_judging.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/service/submissions/submit.hpp"
#include "tests/support/fixtures.hpp"

namespace judge::test {

/// A course in a folder of its own, whose folder of problems has the problem `sum`.
class InCourse : public testing::Test {
 protected:
  InCourse() { reopen(); }

  void reopen() { course_.emplace(options); }
  Course& course() { return *course_; }

  SubmissionId hand_in(const std::string& user, const std::string& source, const std::string& problem = "sum") {
    return submit(course(), Viewer::local(), {.user = user, .problem = problem, .files = {{"a.c", source}}});
  }
  Judgement judgement_of(SubmissionId id) {
    judge_locally(course(), {id});
    return show_submission(course(), Viewer::local(), id).judgement;
  }

  TempDir folder{sum_problem("", "offered/sum/")};
  Course::Options options{
      .data = folder / "data", .problem_dirs = {folder / "offered"}, .judgehost = judgehost_options()};

 private:
  std::optional<Course> course_;
};

inline Grades grades_of(Course& course, const Viewer& viewer, const std::string& assignment,
                        GradeOptions options = {}) {
  return read_results(course, viewer, {.assignments = {assignment}, .options = options}).term.assignments.at(0);
}

}  // namespace judge::test
