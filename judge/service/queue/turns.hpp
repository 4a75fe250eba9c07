#pragma once

#include <chrono>

namespace judge {

/// Shares the slots between a course's jobs and executions, while both wait. The side that holds fewer goes first. With
/// as many, as on a single slot, it is the side that has had less time. Not safe for several threads.
class Turns {
 public:
  enum class Side : uint8_t { Course, Executions };
  using Duration = std::chrono::steady_clock::duration;

  [[nodiscard]] Side first() const;
  [[nodiscard]] size_t held_by(Side side) const { return side == Side::Course ? course_ : executions_; }

  /// `out_of_turn` if the other side had nothing to run, and so is owed nothing.
  void begin(Side side, bool out_of_turn);
  void end(Side side, Duration took);

 private:
  size_t course_ = 0, executions_ = 0;
  Duration lead_of_executions_{};
};

}  // namespace judge
