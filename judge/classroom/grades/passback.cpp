#include "judge/classroom/grades/passback.hpp"

#include "judge/classroom/assignments/deadlines.hpp"

namespace judge {
namespace {

using lti::GradeState;

/// Empty if nothing keeps it from the student.
std::string why_not_to_be_seen(const Assignment& assignment, const Grade& grade, Time moment) {
  if (!assignment.has_opened(moment)) return "the assignment has not opened";
  if (!assignment.exam) return "";
  if (!assignment.released) return "the exam has not been released";
  return phase_of(assignment, grade.deadlines, moment) == Phase::Closed ? "" : "their sitting of the exam is not over";
}

std::optional<Time> last_hand_in_that_counts(const Grade& grade) {
  std::optional<Time> last;
  for (const Grade::Part& part : grade.parts)
    if (part.submitted_at) last = std::max(last.value_or(*part.submitted_at), *part.submitted_at);
  return last;
}

Passback passback_of_score(const lti::Score& score, const Grade& grade, const std::optional<lti::Sending>& last) {
  Passback waiting{.state = GradeState::Waiting, .to_send = score, .handed_in = last_hand_in_that_counts(grade)};
  if (!last || last->score != score) return waiting;
  if (last->outcome == lti::Outcome::Accepted)
    return {.state = GradeState::Sent, .reason = score.given ? "" : "cleared, since they are excused"};
  if (last->outcome == lti::Outcome::Refused) waiting.state = GradeState::Refused;
  waiting.reason = last->error;
  waiting.due_at = last->retry_at;
  return waiting;
}

}  // namespace

Passback passback_of(const Assignment& assignment, const Grade& grade, const std::optional<lti::Sending>& last,
                     Time moment) {
  const bool site_has_ours = last && last->on_site;
  const bool is_being_cleared = last && !last->score.given;
  if (grade.excused && !site_has_ours && !is_being_cleared) return {};
  if (grade.absent && !grade.excused) {
    if (!site_has_ours) return {};
    return {.state = GradeState::Differs, .reason = "they have no grade here any more; change it in the course site"};
  }
  if (std::string why = why_not_to_be_seen(assignment, grade, moment); !why.empty())
    return {.state = GradeState::Held, .reason = std::move(why)};
  if (grade.excused) return passback_of_score({}, grade, last);
  if (shown_score(assignment.max_score()) <= 0) return {.state = GradeState::Held, .reason = "it is worth no points"};
  if (!grade.total) return {.state = GradeState::Held, .reason = "the grade is not known: " + join(grade.notes, "; ")};
  return passback_of_score({.given = shown_score(*grade.total), .maximum = shown_score(assignment.max_score())}, grade,
                           last);
}

Millis retry_wait(lti::Outcome outcome, int64_t failures) {
  using namespace std::chrono_literals;
  constexpr int64_t kMostDoublings = 20;
  const int64_t factor = int64_t{1} << std::clamp<int64_t>(failures - 1, 0, kMostDoublings);
  // A refusal can end too, as when Canvas's assignment is published.
  if (outcome == lti::Outcome::Refused) return std::min<Millis>(factor * 5min, 6h);
  return std::min<Millis>(factor * 1s, 5min);
}

}  // namespace judge
