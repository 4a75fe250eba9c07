#include "judge/service/queue/turns.hpp"

#include <algorithm>

namespace judge {

Turns::Side Turns::first() const {
  if (course_ != executions_) return executions_ < course_ ? Side::Executions : Side::Course;
  return lead_of_executions_ < Duration::zero() ? Side::Executions : Side::Course;
}

void Turns::begin(Side side, bool out_of_turn) {
  ++(side == Side::Course ? course_ : executions_);
  if (out_of_turn) lead_of_executions_ = {};
}

void Turns::end(Side side, Duration took) {
  // However long a course's job took, the next waits for only a second of executions, and the one that outlasts that.
  constexpr Duration kMostOwedToExecutions = std::chrono::seconds{1};
  constexpr Duration kMostOwedToCourse = std::chrono::seconds{20};
  --(side == Side::Course ? course_ : executions_);
  lead_of_executions_ += side == Side::Executions ? took : -took;
  lead_of_executions_ = std::clamp(lead_of_executions_, -kMostOwedToExecutions, kMostOwedToCourse);
}

}  // namespace judge
