// Which of a student's decisions are in force. They come oldest first.
#pragma once

#include "judge/model/assignment.hpp"

namespace judge {

/// The decisions that change the points of one problem, or of the whole assignment.
struct Adjustments {
  const Decision* replacement = nullptr;   ///< The last score, excuse or void. It replaces what judging gave.
  std::vector<const Decision*> additions;  ///< Those made since; none under an excuse or a void.

  [[nodiscard]] bool excuses() const { return replacement && replacement->kind == DecisionKind::Excuse; }
  [[nodiscard]] std::vector<const Decision*> all() const;
  /// What they make of the points that there would be without them, from 0 to `most`. Empty under an excuse, and
  /// while points that they add to are not known.
  [[nodiscard]] std::optional<double> applied_to(std::optional<double> points, double most) const;
};

/// Without a problem, those to the whole assignment.
Adjustments adjustments_to(const std::optional<std::string>& problem, const std::vector<Decision>& decisions);
inline Adjustments adjustments_to_total(const std::vector<Decision>& decisions) {
  return adjustments_to(std::nullopt, decisions);
}

/// The last one that has not been undone; null if there is none.
const Decision* extension_in(const std::vector<Decision>& decisions);

}  // namespace judge
