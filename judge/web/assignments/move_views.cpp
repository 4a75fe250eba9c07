#include "judge/web/assignments/move_views.hpp"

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

}  // namespace judge::web
