#include "judge/classroom/assignments/assignment_warnings.hpp"

#include <fmt/core.h>

namespace judge {
namespace {

void warn_of_late_policy(const Assignment& assignment, const Settings& settings, Messages& warnings) {
  const bool has_penalty = assignment.late_percent > 0;
  if (has_penalty && !assignment.due)
    warnings.emplace_back(
        "`late_penalty` has no `due` to count from, so it has no effect, except on work that a course site marks as "
        "late");
  const bool closes_when_due = assignment.due && assignment.closes && *assignment.due == *assignment.closes;
  if (has_penalty && closes_when_due)
    warnings.emplace_back("`late_penalty` has no effect, since `closes` leaves no time after `due`");
  if (assignment.grace > Millis{0} && !assignment.deadline())
    warnings.emplace_back("`grace` has no effect without `due` or `closes`");

  const bool offers_slip_days = assignment.slip_days.value_or(0) > 0;
  if (offers_slip_days && settings.slip_days == 0)
    warnings.emplace_back("`slip_days` has no effect until the course gives some", Remedy::SetSlipDays);
  if (offers_slip_days && !has_penalty)
    warnings.emplace_back("`slip_days` has no effect without a `late_penalty` to be spared");
}

void warn_of_misspelt_category(const Assignment& assignment, const std::vector<Assignment>& all, Messages& warnings) {
  Strings categories;
  for (const Assignment& other : all)
    if (other.name != assignment.name) categories.push_back(other.category_or_default());
  if (assignment.category.empty() || contains(categories, assignment.category)) return;
  if (const auto nearest = nearest_to(assignment.category, categories))
    warnings.emplace_back(
        fmt::format("the category `{}` is not `{}`, and its grades are dropped apart", assignment.category, *nearest));
}

void warn_of_missing_weight(const Assignment& assignment, const std::vector<Assignment>& all, Messages& warnings) {
  const bool has_weight = assignment.weight.has_value();
  const auto unlike =
      std::ranges::find_if(all, [&](const Assignment& other) { return other.weight.has_value() != has_weight; });
  if (unlike == all.end()) return;
  const auto warn = [&](const Assignment& weighted, const Assignment& unweighted) {
    warnings.emplace_back(fmt::format("{} has a `weight` and {} has none, so that one weighs its {} points in the term",
                                      weighted.name, unweighted.name, format_score(unweighted.max_score())));
  };
  if (has_weight)
    warn(assignment, *unlike);
  else
    warn(*unlike, assignment);
}

bool takes_slip_days(const Assignment& assignment) {
  // Without the key, it takes as many as a student has.
  const bool forbids_them = assignment.slip_days && *assignment.slip_days == 0;
  return assignment.late_percent > 0 && !forbids_them;
}

}  // namespace

Messages warnings_about(const Assignment& assignment, const Settings& settings, const std::vector<Assignment>& all) {
  Messages warnings;
  warn_of_late_policy(assignment, settings, warnings);
  warn_of_misspelt_category(assignment, all, warnings);
  warn_of_missing_weight(assignment, all, warnings);
  return warnings;
}

Messages warnings_about(const Settings& settings, const std::vector<Assignment>& all) {
  Messages warnings;
  if (settings.slip_days > 0 && std::ranges::none_of(all, takes_slip_days))
    warnings.emplace_back("slip days have no effect until an assignment has a `late_penalty`");
  for (const auto& [category, dropped] : settings.drop_lowest) {
    const auto members = std::ranges::count(all, category, &Assignment::category_or_default);
    if (members <= dropped)
      warnings.emplace_back(fmt::format("the category `{}` has {} so far, and one always counts", category,
                                        counted(static_cast<size_t>(members), "assignment")));
  }
  return warnings;
}

}  // namespace judge
