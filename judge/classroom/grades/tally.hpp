#pragma once

#include <optional>

namespace judge {

/// Adds up scores, of which some may be excused or not known. What is excused is made up in proportion from the rest.
class Tally {
 public:
  void add(std::optional<double> score, double points, bool excused) {
    all_points_ += points;
    if (excused) return;
    earned_ += score.value_or(0);
    required_points_ += points;
    any_required_ = true;
    if (!score) any_unknown_ = true;
  }

  /// Also if all that is left is worth no points.
  [[nodiscard]] bool all_excused() const { return !any_required_ || (required_points_ == 0 && all_points_ > 0); }
  /// What one point adds to the total.
  [[nodiscard]] double scale() const { return required_points_ > 0 ? all_points_ / required_points_ : 1; }
  [[nodiscard]] std::optional<double> total() const {
    if (any_unknown_ || all_excused()) return {};
    return earned_ * scale();
  }

 private:
  double earned_ = 0;
  double all_points_ = 0;
  double required_points_ = 0;  ///< Of what is not excused.
  bool any_required_ = false, any_unknown_ = false;
};

}  // namespace judge
