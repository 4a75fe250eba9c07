#include "judge/service/assignments/publishing.hpp"

#include "judge/classroom/grades/grade_notices.hpp"
#include "judge/service/assignments/grade_exports.hpp"

namespace judge {

std::vector<Falls> falls_in(Backend& backend, const Term& term) {
  const auto can_be_kept = [](const GradeChange& change) { return change.is_fall() && change.keepable; };
  std::vector<Falls> all;
  all.reserve(term.assignments.size() + 1);
  for (const Grades& grades : term.assignments)
    all.push_back({.assignment = grades.assignment.name,
                   .text = falls_text(grades),
                   .can_be_kept = std::ranges::any_of(grades.changes, can_be_kept)});
  if (term.assignments.size() > 1)
    all.push_back({.text = falls_text(backend.record_export(export_of(term, /*draft=*/true)))});
  std::erase_if(all, [](const Falls& falls) { return falls.text.empty(); });
  return all;
}

void publish_grades(Backend& backend, const Term& term, bool no_lower) {
  for (const Grades& grades : term.assignments)
    backend.record_export(grades.assignment.name, export_of(grades, no_lower));
  if (term.assignments.size() > 1) backend.record_export(export_of(term, /*draft=*/false));
}

}  // namespace judge
