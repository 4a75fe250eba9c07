#include "judge/classroom/grades/term.hpp"

#include "judge/classroom/grades/attempts.hpp"
#include "judge/classroom/grades/tally.hpp"

namespace judge {
namespace {

/// One student's grade, in points of the term.
struct WeightedGrade {
  const Assignment* assignment = nullptr;
  const Grade* grade = nullptr;
  double weight = 0;
  std::optional<double> earned;
  bool dropped = false;
};

WeightedGrade in_term_points(const Assignment& assignment, const Grade& grade, double weight) {
  WeightedGrade result{.assignment = &assignment, .grade = &grade, .weight = weight};
  if (grade.total) result.earned = assignment.max_score() > 0 ? *grade.total * weight / assignment.max_score() : 0;
  return result;
}

/// Of the grades that are not dropped, as a share of their weight.
double average_of(const std::vector<WeightedGrade*>& category) {
  double earned = 0;
  double weight = 0;
  for (const WeightedGrade* grade : category) {
    if (grade->dropped) continue;
    earned += *grade->earned;
    weight += grade->weight;
  }
  return earned / weight;
}

/// Marks the `count` grades whose loss leaves the highest average, and returns that. With unequal weights, those need
/// not be the lowest percentages. Each round drops those that are most points below the last round's average, which
/// raises the average until it is the highest that there is.
double mark_as_dropped(const std::vector<WeightedGrade*>& category, std::vector<WeightedGrade*> droppable,
                       size_t count) {
  double average = -1;  // Below any real one, so that the first round is never the last.
  while (true) {
    const auto points_above_average = [&](const WeightedGrade* grade) {
      return *grade->earned - (average * grade->weight);
    };
    std::ranges::stable_sort(droppable, {}, points_above_average);
    for (size_t i = 0; i < droppable.size(); ++i) droppable[i]->dropped = i < count;
    const double new_average = average_of(category);
    if (new_average <= average + kTolerance) return new_average;
    average = new_average;
  }
}

/// Drops up to `allowed` grades, and gives each the average of the rest. Drops none while any is not known.
void drop_lowest(const std::vector<WeightedGrade*>& category, size_t allowed) {
  if (std::ranges::any_of(category, [](const WeightedGrade* grade) { return !grade->earned; })) return;
  std::vector<WeightedGrade*> droppable = category;
  std::erase_if(droppable, [](const WeightedGrade* weighted) { return weighted->grade->voided; });
  const size_t most = std::min({allowed, droppable.size(), category.size() - 1});
  // A void stays, so dropping one more can lower the average. Each count is tried.
  size_t best_count = 0;
  double best_average = average_of(category);
  for (size_t count = 1; count <= most; ++count) {
    const double average = mark_as_dropped(category, droppable, count);
    if (average > best_average + kTolerance) {
      best_count = count;
      best_average = average;
    }
  }
  mark_as_dropped(category, droppable, best_count);
  for (WeightedGrade* grade : category)
    if (grade->dropped) grade->earned = best_average * grade->weight;
}

}  // namespace

Term term_of(std::vector<Grades> assignments, const Settings& settings) {
  Term term{.assignments = std::move(assignments)};
  std::map<std::string, std::vector<WeightedGrade>> by_user;
  for (const Grades& grades : term.assignments) {
    const Assignment& assignment = grades.assignment;
    const bool is_weighted = assignment.weight && term.assignments.size() > 1;
    const double weight = is_weighted ? *assignment.weight : assignment.max_score();
    term.max_score += weight;
    for (const Grade& grade : grades.students)
      by_user[grade.user.id].push_back(in_term_points(assignment, grade, weight));
  }
  for (auto& [user, grades] : by_user) {
    std::map<std::string, std::vector<WeightedGrade*>> categories;
    for (WeightedGrade& weighted : grades)
      if (!weighted.grade->excused && weighted.weight > 0)
        categories[weighted.assignment->category_or_default()].push_back(&weighted);
    for (const auto& [category, count] : settings.drop_lowest)
      if (categories.contains(category)) drop_lowest(categories[category], static_cast<size_t>(count));
    Tally tally;
    for (const WeightedGrade& weighted : grades) {
      tally.add(weighted.earned, weighted.weight, weighted.grade->excused);
      if (weighted.dropped) term.dropped[user].push_back(weighted.assignment->name);
    }
    term.totals[user] = tally.total();
  }
  return term;
}

}  // namespace judge
