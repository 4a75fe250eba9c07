#include "judge/classroom/grades/grade_notices.hpp"

#include <fmt/core.h>

#include "judge/classroom/sequences.hpp"

namespace judge {
namespace {

constexpr size_t kMostGradesListed = 8;

std::string falls_in(const std::string& what, const std::vector<GradeChange>& changes) {
  Strings falls;
  for (const GradeChange& change : changes)
    if (change.is_fall())
      falls.push_back(fmt::format("{} from {} to {}", name_and_id(change.user, change.name),
                                  format_score(*change.published), format_score(*change.total)));
  if (falls.empty()) return "";
  const std::string how_many = falls.size() == 1 ? "a fall" : counted(falls.size(), "fall");
  return how_many + " in " + what + ": " + join_first(kMostGradesListed, falls);
}

}  // namespace

std::string falls_text(const Grades& grades) { return falls_in(grades.assignment.name, grades.changes); }
std::string falls_text(const TermExport& term) { return falls_in("the term's total", term.falls); }

std::string moves_text(const std::vector<GradeMove>& moves) {
  const auto number = [](std::optional<double> score) { return score ? format_score(*score) : "none"; };
  Strings texts;
  texts.reserve(moves.size());
  for (const GradeMove& move : moves)
    texts.push_back(fmt::format("{} from {} to {} in {}", name_and_id(move.user, move.name), number(move.before),
                                number(move.after), move.assignment.empty() ? "the term" : move.assignment));
  return counted(moves.size(), "grade") + " moved: " + join_first(kMostGradesListed, texts);
}

std::string undated_text(const Grades& grades) {
  Strings students;
  for (const Grade& grade : grades.students)
    if (std::ranges::any_of(grade.parts, &Grade::Part::undated))
      students.push_back(name_and_id(grade.user.id, grade.user.name));
  if (students.empty()) return "";
  return fmt::format(
      "the work of {} has no time of hand-in and was imported after the deadline of {}, so it counts as in time",
      join_first(kMostGradesListed, students), grades.assignment.name);
}

}  // namespace judge
