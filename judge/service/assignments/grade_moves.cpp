#include "judge/service/assignments/grade_moves.hpp"

#include "judge/classroom/policy.hpp"
#include "judge/classroom/term.hpp"
#include "judge/service/assignments/coursework_reader.hpp"
#include "judge/store/assignments.hpp"

namespace judge {
namespace {

/// By assignment and user.
using MoveTable = std::map<std::pair<std::string, std::string>, GradeMove>;

/// Notes one side of each move.
class Snapshot {
 public:
  Snapshot(store::Connection& db, std::optional<double> GradeMove::* side, MoveTable& table)
      : db_{db}, ledger_{db}, side_{side}, table_{table} {}

  void take(const Reach& reach) {
    std::vector<Grades> opened;
    for (const Assignment& assignment : store::all_assignments(db_)) {
      if (!reach.term && assignment.name != reach.assignment) {
        note_slip_days_in(assignment);
        continue;
      }
      Grades grades = ledger_.grades(assignment);
      for (const Grade& grade : grades.students) note(assignment, grade);
      if (reach.term && assignment.has_opened(reach.moment)) opened.push_back(std::move(grades));
    }
    if (opened.size() > 1) note_totals(term_of(std::move(opened), ledger_.settings()));
  }

 private:
  void note_slip_days_in(const Assignment& assignment) {
    if (ledger_.settings().slip_days == 0) return;
    for (const std::string& user : store::enrolled(db_))
      if (ledger_.may_spend_slip_days(assignment, user))
        note(assignment, grade_of(assignment, ledger_.coursework(assignment, user)));
  }

  void note_totals(const Term& term) {
    for (const Grade& grade : term.assignments.front().students) note("", grade.user, term.totals.at(grade.user.id));
  }

  void note(const Assignment& assignment, const Grade& grade) {
    if (!grade.absent) note(assignment.name, grade.user, grade.total);
  }

  void note(const std::string& assignment, const User& user, std::optional<double> total) {
    const GradeMove blank{.assignment = assignment, .user = user.id, .name = user.name};
    table_.try_emplace({assignment, user.id}, blank).first->second.*side_ = shown_score(total);
  }

  store::Connection& db_;
  Ledger ledger_;
  std::optional<double> GradeMove::* side_;
  MoveTable& table_;
};

}  // namespace

std::vector<GradeMove> grades_moved_by(store::Connection& db, const Reach& reach, const std::function<void()>& change) {
  MoveTable table;
  Snapshot{db, &GradeMove::before, table}.take(reach);
  change();
  Snapshot{db, &GradeMove::after, table}.take(reach);
  std::vector<GradeMove> moves;
  for (auto& [key, move] : table)
    if (move.before != move.after) moves.push_back(std::move(move));
  return moves;
}

}  // namespace judge
