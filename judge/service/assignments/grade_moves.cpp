#include "judge/service/assignments/grade_moves.hpp"

#include "judge/classroom/grades/policy.hpp"
#include "judge/classroom/grades/term.hpp"
#include "judge/service/assignments/coursework_reader.hpp"
#include "judge/store/assignments.hpp"

namespace judge {
namespace {

struct ShownGrade {
  std::string name;  ///< The student's.
  std::optional<double> total;
};

/// By assignment and user. The assignment is empty for the term's total.
using GradeTable = std::map<std::pair<std::string, std::string>, ShownGrade>;

void add_total(GradeTable& table, const std::string& assignment, const User& user, std::optional<double> total) {
  table[{assignment, user.id}] = {.name = user.name, .total = shown_score(total)};
}

void add_grade(GradeTable& table, const Assignment& assignment, const Grade& grade) {
  if (!grade.absent) add_total(table, assignment.name, grade.user, grade.total);
}

void add_grades_on_slip_days(GradeTable& table, store::Connection& db, CourseworkReader& reader,
                             const Assignment& assignment) {
  if (reader.settings().slip_days == 0) return;
  for (const std::string& user : store::enrolled(db))
    if (reader.may_spend_slip_days(assignment, user))
      add_grade(table, assignment, grade_of(assignment, reader.coursework(assignment, user)));
}

GradeTable grades_within(store::Connection& db, const ChangeScope& scope) {
  CourseworkReader reader{db};
  GradeTable table;
  std::vector<Grades> opened;
  for (const Assignment& assignment : store::all_assignments(db)) {
    if (!scope.term && assignment.name != scope.assignment) {
      add_grades_on_slip_days(table, db, reader, assignment);
      continue;
    }
    Grades grades = reader.grades(assignment);
    for (const Grade& grade : grades.students) add_grade(table, assignment, grade);
    if (scope.term && assignment.has_opened(scope.moment)) opened.push_back(std::move(grades));
  }
  if (opened.size() > 1) {
    const Term term = term_of(std::move(opened), reader.settings());
    for (const Grade& grade : term.assignments.front().students)
      add_total(table, /*assignment=*/"", grade.user, term.totals.at(grade.user.id));
  }
  return table;
}

}  // namespace

std::vector<GradeMove> grades_moved_by(store::Connection& db, const ChangeScope& scope,
                                       const std::function<void()>& change) {
  GradeTable before = grades_within(db, scope);
  change();
  GradeTable after = grades_within(db, scope);

  GradeTable in_either = before;
  in_either.insert(after.begin(), after.end());
  std::vector<GradeMove> moves;
  for (const auto& [key, grade] : in_either) {
    const auto& [assignment, user] = key;
    const GradeMove move{.assignment = assignment,
                         .user = user,
                         .name = grade.name,
                         .before = before[key].total,
                         .after = after[key].total};
    if (move.before != move.after) moves.push_back(move);
  }
  return moves;
}

}  // namespace judge
