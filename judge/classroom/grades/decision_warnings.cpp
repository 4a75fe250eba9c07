#include "judge/classroom/grades/decision_warnings.hpp"

#include <fmt/core.h>

#include "judge/classroom/assignments/deadlines.hpp"
#include "judge/classroom/grades/attempts.hpp"
#include "judge/classroom/grades/decisions_in_force.hpp"
#include "judge/classroom/grades/policy.hpp"

namespace judge {
namespace {

std::string in_quotes(const Decision& decision, const Assignment& assignment) {
  return "`" + decision_text(decision, assignment.zone) + "`";
}

std::string why_no_more_time(const Decision& extension, const Assignment& assignment,
                             const std::vector<Decision>& all) {
  if (!assignment.deadline()) return assignment.name + " has no deadline";
  const Decision* last = extension_in(all);
  if (last->id != extension.id) return in_quotes(*last, assignment) + " replaces it, since extensions do not add up";
  const Deadlines usual{.opens = assignment.opens, .due = assignment.due, .closes = assignment.closes};
  if (deadlines_of(assignment, all) == usual) return "it does not go beyond the deadline";
  return "";
}

/// Of the earlier decisions, those that this one has put out of force, or back in.
Messages effects_on_others(const Decision& decision, const Assignment& assignment, const Coursework& before,
                           const Coursework& after) {
  Messages warnings;
  for (const Decision& other : before.decisions) {
    if (other.id == decision.id || other.undone_at) continue;
    const bool counted_before = why_no_effect(other, assignment, before.decisions).empty();
    const std::string why_not = why_no_effect(other, assignment, after.decisions);
    const bool counts_now = why_not.empty();
    if (counted_before && !counts_now)
      warnings.emplace_back(in_quotes(other, assignment) + " no longer counts: " + why_not);
    if (!counted_before && counts_now) warnings.emplace_back(in_quotes(other, assignment) + " counts again");
  }
  return warnings;
}

/// Those of the decision's problem, or else the total. Empty while they are not known; no work at all is zero.
std::optional<double> points_in_scope(const Decision& decision, const Grade& grade) {
  if (!decision.problem) return grade.total;
  const Grade::Part& part = *std::ranges::find(grade.parts, *decision.problem, &Grade::Part::problem);
  return part.submission ? part.score : part.score.value_or(0);
}

bool shows_same_grade(const Grade& before, const Grade& after) {
  return shown_score(before.total) == shown_score(after.total) && before.excused == after.excused;
}

bool extension_comes_too_late(const Grade& before, const Grade& after, Time moment) {
  const std::optional<Time> deadline = after.deadlines.first();
  const bool has_passed = deadline && *deadline < moment;
  return has_passed && shows_same_grade(before, after) && before.slip_days == after.slip_days;
}

/// A warning if the grade moves less than the decision suggests; else empty.
std::string effect_on_grade(const Decision& decision, const Grade& before, const Grade& after, Time moment) {
  if (decision.kind == DecisionKind::Extend) {
    if (decision.undone_at || !extension_comes_too_late(before, after, moment)) return "";
    return "the new deadline has passed already, and the grade does not move";
  }
  if (decision.kind == DecisionKind::Attempts) return "";
  if (shows_same_grade(before, after)) return "the grade does not move";
  if (decision.kind != DecisionKind::Add || decision.undone_at) return "";

  const auto from = points_in_scope(decision, before);
  const auto to = points_in_scope(decision, after);
  if (!from || !to) return "";
  const bool added_in_full = std::abs(*to - *from - *decision.score) < kTolerance;
  if (added_in_full) return "";
  return fmt::format("the points go only from {} to {}, since they stay between nothing and full marks",
                     format_score(*from), format_score(*to));
}

Messages warnings_on_extension(const Assignment& assignment, const Grade& grade) {
  Messages warnings;
  if (assignment.released)
    warnings.emplace_back(assignment.name + " has been released, so they may have seen its problems");
  if (!grade.attempts_allowed) return warnings;
  for (const Grade::Part& part : grade.parts)
    if (part.attempts >= *grade.attempts_allowed)
      warnings.emplace_back("they have no attempt left at " + part.problem + ", unless you give them more too");
  return warnings;
}

}  // namespace

std::string why_no_effect(const Decision& decision, const Assignment& assignment, const std::vector<Decision>& all) {
  if (decision.undone_at) return "";
  if (decision.kind == DecisionKind::Extend) return why_no_more_time(decision, assignment, all);
  if (decision.kind == DecisionKind::Attempts) return assignment.attempts ? "" : "there is no limit on attempts";
  if (decision.problem && !assignment.part_for(*decision.problem))
    return *decision.problem + " is no longer part of " + assignment.name;
  const Decision* on_total = adjustments_to_total(all).replacement;
  if (on_total && decision.problem) return in_quotes(*on_total, assignment) + " on the whole assignment outranks it";

  const Adjustments in_force = adjustments_to(decision.problem, all);
  const bool is_in_force = std::ranges::count(in_force.all(), decision.id, &Decision::id) > 0;
  if (!in_force.replacement || is_in_force) return "";
  const bool came_later = in_force.replacement->id > decision.id;
  return in_quotes(*in_force.replacement, assignment) + (came_later ? " replaces it" : " outranks it");
}

std::vector<Decision> with_effects(std::vector<Decision> decisions, const Assignment& assignment) {
  std::map<std::string, std::vector<Decision>> by_user;
  for (const Decision& decision : decisions) by_user[decision.user].push_back(decision);
  for (Decision& decision : decisions) decision.no_effect = why_no_effect(decision, assignment, by_user[decision.user]);
  return decisions;
}

Messages warnings_on(const Decision& decision, const Assignment& assignment, const Coursework& before,
                     const Coursework& after, Time moment) {
  Messages warnings = effects_on_others(decision, assignment, before, after);
  const std::string why_not = why_no_effect(decision, assignment, after.decisions);
  if (!why_not.empty()) {
    warnings.insert(warnings.begin(), "this has no effect: " + why_not);
    return warnings;
  }
  const Grade grade = grade_of(assignment, after);
  const std::string effect = effect_on_grade(decision, grade_of(assignment, before), grade, moment);
  if (!effect.empty()) warnings.emplace_back(effect);
  if (decision.kind == DecisionKind::Extend && !decision.undone_at)
    append(warnings, warnings_on_extension(assignment, grade));
  return warnings;
}

std::string misfit_warning(const Decision& decision, const Assignment& assignment) {
  if (decision.undone_at) return "";
  const std::string what = in_quotes(decision, assignment) + " of " + name_and_id(decision.user, decision.name);
  const Assignment::Part* part = assignment.part_for(decision.problem.value_or(""));
  if (decision.problem && !part) return what + " has no effect: " + decision.no_effect;
  const double most = part ? part->points : assignment.max_score();
  const bool keeps_total = decision.kind == DecisionKind::Keep && !part;
  const bool states_points = decision.kind == DecisionKind::Score || keeps_total;
  if (!states_points || !decision.no_effect.empty() || *decision.score <= most) return "";
  return what + " is more than there is to give, and counts as " + format_score(most);
}

}  // namespace judge
