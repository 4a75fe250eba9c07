#include "judge/classroom/assignments/assignment_check.hpp"

#include <set>

namespace judge {
namespace {

void require_of_key(const char* key, bool holds, const char* complaint) {
  if (!holds) throw AssignmentKeyError{key, complaint};
}

/// Both bounds are allowed. NaN is in no range.
template <class T>
bool is_in_range(T value, T least, T most) {
  return value >= least && value <= most;
}

void check_assignment_parts(const std::vector<Assignment::Part>& parts) {
  constexpr size_t kMostProblems = 100;
  require_of_key("problems", is_in_range<size_t>(parts.size(), 1, kMostProblems), "must name 1 to 100 problems");
  std::set<std::string> seen;
  for (const Assignment::Part& part : parts) {
    require_of_key("problems", !seen.contains(part.problem), "has one problem twice; name each once");
    require_of_key("problems", is_in_range(part.points, 0.0, kMostPoints), "must have 0 to 1000000 points each");
    seen.insert(part.problem);
  }
}

void check_assignment_dates(const Assignment& assignment) {
  // A date that is left out conflicts with no other.
  const auto in_order = [](std::optional<Time> first, std::optional<Time> second) {
    return !first || !second || *first <= *second;
  };
  require_of_key("due", in_order(assignment.opens, assignment.due), "is before `opens`; check the dates");
  require_of_key("closes", in_order(assignment.opens, assignment.closes), "is before `opens`; check the dates");
  require_of_key("closes", in_order(assignment.due, assignment.closes), "is before `due`; check the dates");
}

void check_late_policy(const Assignment& assignment) {
  require_of_key("late_penalty", is_in_range(assignment.late_percent, 0.0, 100.0), "must be from 0% to 100%");
  if (const auto& period = assignment.late_period) {
    require_of_key("late_penalty", period->length > Millis{0}, "needs a period that is longer than nothing");
    require_of_key("late_period_days", period->is_whole(), "must be part of `late_period_ms`");
  }
  require_of_key("grace", is_in_range<Millis>(assignment.grace, Millis{0}, std::chrono::days{7}),
                 "must be from 0 to 7 days");
  if (assignment.slip_days)
    require_of_key("slip_days", is_in_range<int64_t>(*assignment.slip_days, 0, kMostSlipDays), "must be from 0 to 100");
}

}  // namespace

void check_assignment(const Assignment& assignment) {
  require_of_key("name", assignment.name != "." && assignment.name != "..", "must be a word, like hw1");
  check_assignment_parts(assignment.parts);
  check_assignment_dates(assignment);
  check_late_policy(assignment);
  if (assignment.attempts)
    require_of_key("attempts", is_in_range<int64_t>(*assignment.attempts, 1, kMostAttempts),
                   "must be from 1 to 10000; leave it out for no limit");
  if (assignment.weight)
    require_of_key("weight", is_in_range(*assignment.weight, 0.0, kMostPoints), "must be from 0 to 1000000");
  require_of_key("count", assignment.count != Pick::All, "must be best or latest");
  if (assignment.exam)
    require_of_key("exam", assignment.opens && assignment.closes, "needs both `opens` and `closes`; add them");
}

}  // namespace judge
