#include "judge/classroom/grades/scoreboard.hpp"

namespace judge {

Scoreboard scoreboard_of(const Grades& grades, const std::string& own_user) {
  Scoreboard board{.assignment = grades.assignment};
  for (const Grade& grade : grades.students) {
    if (grade.absent || grade.excused) continue;
    Scoreboard::Row& row = board.rows.emplace_back(
        Scoreboard::Row{.name = display_name(grade.user.id, grade.user.name), .own = grade.user.id == own_user});
    double so_far = 0;
    for (const Grade::Part& part : grade.parts) {
      row.scores.push_back(shown_score(part.score));
      so_far += part.score.value_or(0);
    }
    row.total = shown_score(grade.total.value_or(so_far));
  }
  std::ranges::stable_sort(board.rows, std::greater{}, &Scoreboard::Row::total);
  for (size_t i = 0; i < board.rows.size(); ++i) {
    const bool ties_with_previous = i > 0 && board.rows[i].total == board.rows[i - 1].total;
    board.rows[i].rank = ties_with_previous ? board.rows[i - 1].rank : i + 1;
  }
  return board;
}

}  // namespace judge
