#include "judge/classroom/grades/decisions_in_force.hpp"

namespace judge {

std::vector<const Decision*> Adjustments::all() const {
  std::vector<const Decision*> decisions = additions;
  if (replacement) decisions.insert(decisions.begin(), replacement);
  return decisions;
}

std::optional<double> Adjustments::applied_to(std::optional<double> points, double most) const {
  if (excuses()) return {};
  // A void has no score, and gives zero. The assignment may have had more points when the score was given.
  if (replacement) points = std::min(replacement->score.value_or(0), most);
  if (!points || additions.empty()) return points;
  double sum = *points;
  for (const Decision* addition : additions) sum += *addition->score;
  return std::clamp(sum, 0.0, std::max(most, *points));
}

Adjustments adjustments_to(const std::optional<std::string>& problem, const std::vector<Decision>& decisions) {
  using enum DecisionKind;
  Adjustments adjustments;
  for (const Decision& decision : decisions) {
    if (decision.undone_at || decision.problem != problem) continue;
    if (decision.kind == Score || decision.kind == Excuse || decision.kind == Void) {
      adjustments.replacement = &decision;
      adjustments.additions.clear();
    } else if (decision.kind == Add) {
      const bool is_excused_or_void = adjustments.replacement && adjustments.replacement->kind != Score;
      if (!is_excused_or_void) adjustments.additions.push_back(&decision);
    }
  }
  return adjustments;
}

const Decision* extension_in(const std::vector<Decision>& decisions) {
  const Decision* last = nullptr;
  for (const Decision& decision : decisions)
    if (!decision.undone_at && decision.kind == DecisionKind::Extend) last = &decision;
  return last;
}

}  // namespace judge
