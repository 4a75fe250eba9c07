#include "judge/model/assignment.hpp"

#include "judge/model/errors.hpp"

namespace judge {

double Assignment::max_score() const {
  double sum = 0;
  for (const Part& part : parts) sum += part.points;
  return sum;
}

Strings Assignment::problems() const {
  Strings ids;
  for (const Part& part : parts) ids.push_back(part.problem);
  return ids;
}

std::string late_penalty_text(const Assignment& assignment) {
  if (assignment.late_percent == 0) return "";
  const std::string period = format_span(assignment.late_period.value_or(Millis{}));
  return format_score(assignment.late_percent) + "%" +
         (assignment.late_period ? " per " + period.substr(period.starts_with("1 ") ? 2 : 0) : "");
}

std::string decision_text(const Decision& decision) {
  const std::string scope = decision.problem ? " for " + *decision.problem : "";
  switch (decision.kind) {
    case DecisionKind::Extend:
      return decision.until ? "until " + format_local_time(*decision.until) : format_span(*decision.extra) + " more";
    case DecisionKind::Score: return "score " + format_score(*decision.score) + scope;
    case DecisionKind::Excuse: return "excused" + scope;
    case DecisionKind::Void: return "void" + scope;
    case DecisionKind::Keep: break;
  }
  return "at least " + format_score(*decision.score);
}

std::optional<Time> parse_deadline(std::string_view text) {
  return parse_time(trim(text).size() == 10 ? std::string{trim(text)} + " 23:59:59.999" : std::string{text});
}

Decision parse_extension(const std::string& text) {
  Decision extension{.kind = DecisionKind::Extend,
                     .extra = parse_duration(text.substr(text.starts_with('+') ? 1 : 0)),
                     .until = parse_deadline(text)};
  if (!extension.extra && !extension.until)
    throw InputError{"`" + text +
                     "` is neither more time, like 2d or 30min, nor a new deadline, like 2027-01-20 12:00"};
  return extension;
}

}  // namespace judge
