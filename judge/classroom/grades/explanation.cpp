#include "judge/classroom/grades/explanation.hpp"

#include <fmt/core.h>

#include "judge/classroom/grades/decision_warnings.hpp"

namespace judge {
namespace {

std::string attempt_line(const Grade::Part& part, double points, const Assignment& assignment) {
  if (!part.submission) return part.problem + ": no work counts";
  const std::string time = part.submitted_at ? format_local_time(*part.submitted_at, assignment.zone) : "time unknown";
  // An attempt that ended as JE has a number, but is not among those used.
  const int64_t attempts = std::max(part.attempt, part.attempts);
  std::string line = fmt::format("{}: attempt {} of {} counts (submission {}, {})", part.problem, part.attempt,
                                 attempts, *part.submission, time);
  if (!part.judged) return line + "; it has no score yet";
  line += fmt::format("; it {} {} of {}", part.kept ? "keeps its published mark, which is" : "earned",
                      format_score(*part.judged), format_score(points));
  if (part.marked > 0) line += fmt::format(" (with {} from marks by staff)", format_score(part.marked));
  if (part.penalty_percent == 0) return line;
  return line + fmt::format(", and {}% off for being late leaves {}", format_score(part.penalty_percent),
                            format_score(*part.judged * (100 - part.penalty_percent) / 100));
}

std::string decision_line(const Decision& decision, const Assignment& assignment, const std::vector<Decision>& all) {
  std::string line;
  if (decision.kind == DecisionKind::Extend) line += "extension: ";
  line += decision_text(decision, assignment.zone);
  if (!is_allowance(decision)) line += ": " + decision.reason;
  line += fmt::format(" ({}, {})", decision.by, format_local_time(decision.at, assignment.zone));
  const std::string why_not = why_no_effect(decision, assignment, all);
  if (!why_not.empty()) line += "; no effect: " + why_not;
  return line;
}

}  // namespace

Strings explanation_of(const Grade& grade, const Assignment& assignment, const std::vector<Decision>& decisions) {
  Strings lines;
  lines.reserve(grade.parts.size());
  for (size_t i = 0; i < grade.parts.size(); ++i)
    lines.push_back(attempt_line(grade.parts[i], assignment.parts[i].points, assignment));
  if (grade.slip_days > 0)
    lines.push_back(fmt::format("{} of {} used, to put off the deadline", grade.slip_days,
                                counted(static_cast<size_t>(grade.slip_days_available), "slip day")));
  for (const Decision& decision : decisions)
    if (!decision.undone_at && !decision.by.empty()) lines.push_back(decision_line(decision, assignment, decisions));
  if (!grade.excused && std::ranges::any_of(grade.parts, &Grade::Part::excused))
    lines.emplace_back("the problems that are not excused are scaled up to the whole");
  return lines;
}

}  // namespace judge
