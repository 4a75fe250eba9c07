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

/// A report gives a zero to one who has done nothing and is excused from some of it.
bool has_nothing_to_grade(const Grade& grade) {
  const auto is_untouched = [](const Grade::Part& part) {
    return part.excused || (part.attempts == 0 && !part.score && !part.overruled);
  };
  const bool is_only_excused = std::ranges::any_of(grade.parts, &Grade::Part::excused) &&
                               std::ranges::all_of(grade.parts, is_untouched) && grade.total == 0.0;
  return !grade.excused && (grade.absent || is_only_excused);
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

Passback passback_of_grade(const Assignment& assignment, const Grade& grade, const std::optional<lti::Sending>& last,
                           Time moment) {
  const bool site_may_have_ours = last && last->may_have_ours;
  const bool is_being_cleared = last && !last->score.given;
  if (grade.excused && !site_may_have_ours && !is_being_cleared) return {};
  if (has_nothing_to_grade(grade)) {
    if (!site_may_have_ours) return {};
    return {.state = GradeState::Differs,
            .reason = "they have no grade here any more; excusing them clears it there, and can then be undone"};
  }
  if (std::string why = why_not_to_be_seen(assignment, grade, moment); !why.empty())
    return {.state = GradeState::Held, .reason = std::move(why)};
  if (grade.excused) return passback_of_score({}, grade, last);
  if (shown_score(assignment.max_score()) <= 0) return {.state = GradeState::Held, .reason = "it is worth no points"};
  if (!grade.total) return {.state = GradeState::Held, .reason = "the grade is not known: " + join(grade.notes, "; ")};
  return passback_of_score({.given = shown_score(*grade.total), .maximum = shown_score(assignment.max_score())}, grade,
                           last);
}

}  // namespace

Passback passback_of(const Assignment& assignment, const Grade& grade, const std::optional<lti::Sending>& last,
                     Time moment) {
  Passback own = passback_of_grade(assignment, grade, last, moment);
  if (own.to_send || !last || !last->may_have_ours) return own;
  const bool is_of_another_assignment = last->assignment != assignment.name;
  const bool is_being_cleared = !last->score.given;
  if (!is_of_another_assignment && !is_being_cleared) return own;
  return passback_of_score(/*score=*/{}, /*grade=*/{}, last);
}

lti::Sending sending_under_way(const std::string& assignment, const lti::Score& score,
                               const std::optional<lti::Sending>& last, Time moment) {
  lti::Sending sending{
      .assignment = assignment, .score = score, .at = moment, .retry_at = moment, .may_have_ours = true};
  if (!last) return sending;
  sending.on_site = last->on_site;
  if (last->score == score) {
    sending.failures = last->failures;
    sending.error = last->error;
  }
  return sending;
}

lti::Sending accepted(const lti::Sending& under_way) {
  return {.assignment = under_way.assignment,
          .score = under_way.score,
          .outcome = lti::Outcome::Accepted,
          .at = under_way.at,
          .on_site = under_way.score.given,
          .may_have_ours = under_way.score.given.has_value()};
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
