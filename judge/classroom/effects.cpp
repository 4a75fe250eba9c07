#include "judge/classroom/effects.hpp"

#include <fmt/core.h>

#include "judge/classroom/attempts.hpp"
#include "judge/classroom/deadlines.hpp"
#include "judge/classroom/policy.hpp"
#include "judge/classroom/rulings.hpp"

namespace judge {
namespace {

std::string in_quotes(const Decision& decision, const Assignment& assignment) {
  return "`" + decision_text(decision, assignment.zone) + "`";
}

std::string why_no_more_time(const Decision& extension, const Assignment& assignment,
                             const std::vector<Decision>& all) {
  if (!assignment.deadline()) return assignment.name + " has no deadline";
  if (const Decision* last = extension_in(all); last->id != extension.id)
    return in_quotes(*last, assignment) + " replaces it, since extensions do not add up";
  if (deadlines_of(assignment, all) == deadlines_of(assignment, {})) return "it does not go beyond the deadline";
  return "";
}

/// Of the earlier decisions, those that this one has put out of force, or back in.
Messages effects_on_others(const Decision& decision, const Assignment& assignment, const Coursework& before,
                           const Coursework& after) {
  Messages warnings;
  for (const Decision& other : before.decisions) {
    if (other.id == decision.id || other.undone_at) continue;
    const bool was_idle = !why_no_effect(other, assignment, before.decisions).empty();
    const std::string idle = why_no_effect(other, assignment, after.decisions);
    if (!was_idle && !idle.empty()) warnings.emplace_back(in_quotes(other, assignment) + " no longer counts: " + idle);
    if (was_idle && idle.empty()) warnings.emplace_back(in_quotes(other, assignment) + " counts again");
  }
  return warnings;
}

std::optional<double> points_in_scope(const Decision& decision, const Grade& grade) {
  if (!decision.problem) return grade.total;
  const Grade::Part& part = *std::ranges::find(grade.parts, *decision.problem, &Grade::Part::problem);
  return part.submission ? part.score : part.score.value_or(0);
}

std::string effect_on_grade(const Decision& decision, const Grade& was, const Grade& is, Time moment) {
  const bool same_grade = shown_score(was.total) == shown_score(is.total) && was.excused == is.excused;
  if (decision.kind == DecisionKind::Extend) {
    const bool has_passed = !decision.undone_at && is.deadlines.first() < moment;
    return same_grade && has_passed && was.slip_days == is.slip_days
               ? "the new deadline has passed already, and the grade does not move"
               : "";
  }
  if (decision.kind == DecisionKind::Attempts) return "";
  if (same_grade) return "the grade does not move";
  if (decision.kind != DecisionKind::Add || decision.undone_at) return "";
  const auto from = points_in_scope(decision, was);
  const auto to = points_in_scope(decision, is);
  if (!from || !to || std::abs(*to - *from - *decision.score) < kTolerance) return "";
  return fmt::format("the points go only from {} to {}, since they stay between nothing and full marks",
                     format_score(*from), format_score(*to));
}

std::string first_few(Strings items) {
  constexpr size_t kMostListed = 8;
  if (items.size() <= kMostListed) return join(items, ", ");
  const size_t rest = items.size() - kMostListed;
  items.resize(kMostListed);
  return join(items, ", ") + " and " + std::to_string(rest) + " more";
}

std::string falls_in(const std::string& what, const std::vector<GradeChange>& changes) {
  Strings falls;
  for (const GradeChange& c : changes)
    if (c.is_fall())
      falls.push_back(name_and_id(c.user, c.name) + " from " + format_score(*c.published) + " to " +
                      format_score(*c.total));
  if (falls.empty()) return "";
  return (falls.size() == 1 ? "a fall" : counted(falls.size(), "fall")) + " in " + what + ": " + first_few(falls);
}

}  // namespace

std::string why_no_effect(const Decision& decision, const Assignment& assignment, const std::vector<Decision>& all) {
  if (decision.undone_at) return "";
  if (decision.kind == DecisionKind::Extend) return why_no_more_time(decision, assignment, all);
  if (decision.kind == DecisionKind::Attempts) return assignment.attempts ? "" : "there is no limit on attempts";
  if (decision.problem && !assignment.part_for(*decision.problem))
    return *decision.problem + " is no longer part of " + assignment.name;
  if (const Decision* whole = rulings_on(all, {}).base; whole && decision.problem)
    return in_quotes(*whole, assignment) + " on the whole assignment outranks it";
  const Rulings rulings = rulings_on(all, decision.problem);
  if (!rulings.base || std::ranges::count(rulings.all(), decision.id, &Decision::id) > 0) return "";
  return in_quotes(*rulings.base, assignment) + (rulings.base->id > decision.id ? " replaces it" : " outranks it");
}

std::vector<Decision> with_effects(std::vector<Decision> decisions, const Assignment& assignment) {
  std::map<std::string, std::vector<Decision>> by_user;
  for (const Decision& decision : decisions) by_user[decision.user].push_back(decision);
  for (Decision& decision : decisions) decision.no_effect = why_no_effect(decision, assignment, by_user[decision.user]);
  return decisions;
}

Messages warnings_on(const Decision& decision, const Assignment& assignment, const Coursework& before,
                     const Coursework& after, Time moment) {
  if (const std::string idle = why_no_effect(decision, assignment, after.decisions); !idle.empty()) {
    Messages warnings = effects_on_others(decision, assignment, before, after);
    warnings.insert(warnings.begin(), "this has no effect: " + idle);
    return warnings;
  }
  Messages warnings = effects_on_others(decision, assignment, before, after);
  const Grade grade = grade_of(assignment, after);
  warnings.emplace_back(effect_on_grade(decision, grade_of(assignment, before), grade, moment));
  const bool gives_time = decision.kind == DecisionKind::Extend && !decision.undone_at;
  if (gives_time && assignment.released)
    warnings.emplace_back(assignment.name + " has been released, so they may have seen its problems");
  for (const Grade::Part& part : grade.parts)
    if (gives_time && grade.attempts_allowed && part.attempts >= *grade.attempts_allowed)
      warnings.emplace_back("they have no attempt left at " + part.problem + ", unless you give them more too");
  std::erase_if(warnings, std::mem_fn(&Message::empty));
  return warnings;
}

std::string falls_text(const Grades& grades) { return falls_in(grades.assignment.name, grades.changes); }
std::string falls_text(const TermExport& term) { return falls_in("the term's total", term.falls); }

std::string moves_text(const std::vector<GradeMove>& moves) {
  const auto number = [](std::optional<double> score) { return score ? format_score(*score) : "none"; };
  Strings texts;
  texts.reserve(moves.size());
  for (const GradeMove& move : moves)
    texts.push_back(fmt::format("{} from {} to {} in {}", name_and_id(move.user, move.name), number(move.before),
                                number(move.after), move.assignment.empty() ? "the term" : move.assignment));
  return counted(moves.size(), "grade") + " moved: " + first_few(texts);
}

std::string undated_text(const Grades& grades) {
  Strings students;
  for (const Grade& grade : grades.students)
    if (std::ranges::any_of(grade.parts, [](const Grade::Part& part) { return part.undated; }))
      students.push_back(name_and_id(grade.user.id, grade.user.name));
  if (students.empty()) return "";
  return fmt::format(
      "the work of {} has no time of hand-in and was imported after the deadline of {}, so it counts as in time",
      first_few(students), grades.assignment.name);
}

Messages warnings_about(const Assignment& a, const Settings& settings, const std::vector<Assignment>& all) {
  Messages warnings;
  if (a.late_percent > 0 && !a.due)
    warnings.emplace_back(
        "`late_penalty` has no `due` to count from, so it has no effect, except on work that a course site marks as "
        "late");
  if (a.late_percent > 0 && a.due && a.due == a.closes)
    warnings.emplace_back("`late_penalty` has no effect, since `closes` leaves no time after `due`");
  if (a.grace > Millis{0} && !a.deadline()) warnings.emplace_back("`grace` has no effect without `due` or `closes`");
  if (a.slip_days.value_or(0) > 0 && settings.slip_days == 0)
    warnings.emplace_back("`slip_days` has no effect until the course gives some", Remedy::SetSlipDays);
  if (a.slip_days.value_or(0) > 0 && a.late_percent == 0)
    warnings.emplace_back("`slip_days` has no effect without a `late_penalty` to be spared");
  Strings categories;
  for (const Assignment& other : all)
    if (other.name != a.name) categories.push_back(other.category_or_default());
  if (const auto near = nearest_to(a.category, categories);
      near && !a.category.empty() && !contains(categories, a.category))
    warnings.emplace_back("the category `" + a.category + "` is not `" + *near + "`, and its grades are dropped apart");
  const auto differs = std::ranges::find_if(all, [&](const Assignment& other) { return !other.weight != !a.weight; });
  if (differs != all.end()) {
    const Assignment& without = a.weight ? *differs : a;
    warnings.emplace_back(fmt::format("{} has a `weight` and {} has none, so that one weighs its {} points in the term",
                                      a.weight ? a.name : differs->name, without.name,
                                      format_score(without.max_score())));
  }
  return warnings;
}

std::string misfit_warning(const Decision& decision, const Assignment& assignment) {
  if (decision.undone_at) return "";
  const std::string what = in_quotes(decision, assignment) + " of " + name_and_id(decision.user, decision.name);
  const Assignment::Part* part = assignment.part_for(decision.problem.value_or(""));
  if (decision.problem && !part) return what + " has no effect: " + decision.no_effect;
  const double most = part ? part->points : assignment.max_score();
  const bool is_fixed = decision.kind == DecisionKind::Score || (decision.kind == DecisionKind::Keep && !part);
  if (!is_fixed || !decision.no_effect.empty() || *decision.score <= most) return "";
  return what + " is more than there is to give, and counts as " + format_score(most);
}

Messages warnings_about(const Settings& settings, const std::vector<Assignment>& all) {
  Messages warnings;
  const auto takes_slip_days = [](const Assignment& a) { return a.late_percent > 0 && a.slip_days != 0; };
  if (settings.slip_days > 0 && std::ranges::none_of(all, takes_slip_days))
    warnings.emplace_back("slip days have no effect until an assignment has a `late_penalty`");
  for (const auto& [category, count] : settings.drop_lowest)
    if (const auto members = std::ranges::count(all, category, &Assignment::category_or_default); members <= count)
      warnings.emplace_back(fmt::format("the category `{}` has {} so far, and one always counts", category,
                                        counted(static_cast<size_t>(members), "assignment")));
  return warnings;
}

}  // namespace judge
