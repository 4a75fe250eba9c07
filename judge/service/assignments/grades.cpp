#include "judge/service/assignments/grades.hpp"

#include "judge/classroom/assignments/deadlines.hpp"
#include "judge/classroom/grades/decision_warnings.hpp"
#include "judge/classroom/grades/policy.hpp"
#include "judge/classroom/grades/scoreboard.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/assignments/coursework_reader.hpp"
#include "judge/service/people/lookup.hpp"
#include "judge/service/visibility.hpp"
#include "judge/store/assignments.hpp"

namespace judge {

using store::Connection;

Scoreboard read_scoreboard(Course& course, const Viewer& viewer, const std::string& assignment) {
  return course.database.read([&](Connection& db) {
    const Assignment known = known_assignment(db, viewer, assignment, course.clock());
    if (!may_see_scoreboard(viewer, known))
      throw InputError{known.shows_scoreboard() ? "scoreboards are hidden until the exam is released"
                                                : "the scoreboard of " + known.name + " is not open to students",
                       Refusal::Forbidden};
    CourseworkReader reader{db};
    Grades grades{known};
    for (const std::string& user : store::enrolled(db)) {
      Coursework work = reader.coursework(known, user);
      if (!may(viewer, Action::ReadGrades) && user != viewer.user)
        std::erase_if(work.decisions, [](const Decision& decision) { return decision.kind == DecisionKind::Void; });
      grades.students.push_back(grade_of(known, work));
    }
    return scoreboard_of(grades, viewer.user);
  });
}

Term read_term(Course& course, const Viewer& viewer, bool no_lower) {
  require(viewer, Action::ReadGrades);
  return course.database.read([&](Connection& db) {
    CourseworkReader reader{db};
    std::vector<Grades> all;
    for (const Assignment& assignment : store::all_assignments(db))
      if (assignment.has_opened(course.clock())) all.push_back(reader.grades(assignment, no_lower));
    return term_of(std::move(all), reader.settings());
  });
}

StudentRecord read_student(Course& course, const Viewer& viewer, const std::string& user) {
  require(viewer, Action::ReadGrades);
  return course.database.read([&](Connection& db) {
    StudentRecord record{.user = known_user(db, user)};
    if (!record.user.is_student()) return record;
    CourseworkReader reader{db};
    int64_t slip_days = reader.settings().slip_days;
    std::vector<Grades> opened;
    for (const Assignment& assignment : store::all_assignments(db)) {
      const Coursework work = reader.coursework(assignment, record.user.id);
      const Grade grade = grade_of(assignment, work);
      record.assignments.push_back({assignment, phase_of(assignment, grade.deadlines, course.clock()), grade,
                                    with_effects(work.decisions, assignment)});
      slip_days -= grade.slip_days;
      if (assignment.has_opened(course.clock())) opened.push_back({.assignment = assignment, .students = {grade}});
    }
    record.excused =
        !opened.empty() && std::ranges::all_of(opened, [](const Grades& one) { return one.students[0].excused; });
    Term term = term_of(std::move(opened), reader.settings());
    record.total = term.totals[record.user.id];
    record.max_score = term.max_score;
    record.dropped = term.dropped[record.user.id];
    if (reader.settings().slip_days > 0) record.slip_days_left = slip_days;
    return record;
  });
}

}  // namespace judge
