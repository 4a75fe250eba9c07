#include "judge/web/assignments/move_views.hpp"

#include "judge/classroom/grades/grade_notices.hpp"
#include "judge/web/views.hpp"

namespace judge::web {

List move_rows(const std::vector<GradeMove>& moves) {
  List rows;
  for (const GradeMove& move : moves)
    rows.push_back({{"user", name_and_id(move.user, move.name)},
                    {"where", move.assignment.empty() ? "the term" : move.assignment},
                    {"before", score_text(move.before)},
                    {"after", score_text(move.after)}});
  return rows;
}

Object publishing_view(const Grades& grades) {
  List changes;
  changes.reserve(grades.changes.size());
  for (const GradeChange& change : grades.changes)
    changes.push_back({{"user", display_name(change.user, change.name)},
                       {"was", score_text(change.published)},
                       {"is", total_text(change.total, change.excused)}});
  return {{"undated", undated_text(grades)},
          {"falls", falls_text(grades)},
          {"published", time_view(grades.published_at, grades.assignment.zone)},
          {"has_changes", !changes.empty()},
          {"changes", changes}};
}

}  // namespace judge::web
