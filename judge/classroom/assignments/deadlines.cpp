#include "judge/classroom/assignments/deadlines.hpp"

#include "judge/classroom/grades/decisions_in_force.hpp"

namespace judge {

Deadlines deadlines_of(const Assignment& assignment, const std::vector<Decision>& decisions) {
  Deadlines own{.opens = assignment.opens, .due = assignment.due, .closes = assignment.closes};
  const Decision* extension = extension_in(decisions);
  if (!extension || !assignment.deadline()) return own;
  for (const Decision& decision : decisions)
    if (decision.opens && !decision.undone_at) own.opens = decision.opens;
  const std::string& zone = assignment.zone;
  const Time usual = *assignment.deadline();
  const Time extended = extension->until ? std::max(*extension->until, usual) : later(usual, *extension->extra, zone);
  if (own.due) own.due = extended;
  if (!own.closes) return own;
  // Hours are exact, but a day on the calendar has 23 or 25 of them when the clocks change.
  const bool is_in_hours = extension->extra && extension->extra->days == 0;
  if (is_in_hours)
    *own.closes += extension->extra->length;
  else
    own.closes = later(extended, period_between(usual, *own.closes, zone), zone);
  return own;
}

Phase phase_of(const Assignment& assignment, const Deadlines& deadlines, Time moment) {
  if (deadlines.opens && moment < *deadlines.opens) return Phase::Upcoming;
  if (deadlines.closes && moment > *deadlines.closes + assignment.grace) return Phase::Closed;
  return Phase::Open;
}

Time sitting_start(const Assignment& exam, const std::vector<Decision>& decisions) {
  Time start = *exam.opens;
  std::vector<Decision> earlier;
  for (const Decision& decision : decisions) {
    if (decision.kind != DecisionKind::Extend || decision.undone_at) continue;
    if (decision.opens)
      start = *decision.opens;
    else if (phase_of(exam, deadlines_of(exam, earlier), decision.at) == Phase::Closed)
      start = decision.at;
    earlier.push_back(decision);
  }
  return start;
}

std::optional<int64_t> attempts_allowed(const Assignment& assignment, const std::vector<Decision>& decisions) {
  if (!assignment.attempts) return {};
  int64_t allowed = *assignment.attempts;
  for (const Decision& decision : decisions)
    if (!decision.undone_at) allowed += decision.attempts.value_or(0);
  return allowed;
}

}  // namespace judge
