#include "judge/model/assignment.hpp"

#include "judge/model/dates.hpp"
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

std::string Assignment::category_or_default() const {
  if (!category.empty()) return category;
  return exam ? "exam" : "homework";
}

const Assignment::Part* Assignment::part_for(const std::string& problem) const {
  const auto found = std::ranges::find(parts, problem, &Part::problem);
  return found == parts.end() ? nullptr : &*found;
}

std::string late_penalty_text(const Assignment& assignment) {
  if (assignment.late_percent == 0) return "";
  std::string percent = format_score(assignment.late_percent) + "%";
  if (!assignment.late_period) return percent;
  std::string period = format_span(assignment.late_period->length);
  if (period.starts_with("1 ")) period.erase(0, 2);  // "per day", not "per 1 day".
  return percent + " per " + period;
}

std::string decision_text(const Decision& decision, const std::string& zone) {
  const std::string scope = decision.problem ? " for " + *decision.problem : "";
  switch (decision.kind) {
    case DecisionKind::Extend: {
      const std::string start = decision.opens ? "from " + format_local_time(*decision.opens, zone) + ", " : "";
      if (decision.until) return start + "until " + format_local_time(*decision.until, zone);
      return start + format_span(decision.extra->length) + " more";
    }
    case DecisionKind::Attempts: return counted(static_cast<size_t>(*decision.attempts), "more attempt");
    case DecisionKind::Score: return "score " + format_score(*decision.score) + scope;
    case DecisionKind::Excuse: return "excused" + scope;
    case DecisionKind::Void: return "void" + scope;
    case DecisionKind::Add: return (*decision.score < 0 ? "" : "+") + format_score(*decision.score) + scope;
    case DecisionKind::Keep: break;
  }
  if (decision.share) return "keeps " + format_score(*decision.share * 100) + "% of the tests' points" + scope;
  return "at least " + format_score(*decision.score);
}

Decision parse_extension(const std::string& text, const std::string& zone) {
  const std::string_view typed = trim(text);
  const std::string_view without_plus = typed.starts_with('+') ? typed.substr(1) : typed;
  if (const auto extra = parse_period(without_plus)) return {.kind = DecisionKind::Extend, .extra = extra};
  try {
    return {.kind = DecisionKind::Extend, .until = read_time(typed, {.day_alone = DayAlone::LastMoment, .zone = zone})};
  } catch (const InputError& error) {
    throw InputError{
        prefixed("an extension is more time, like 2d or 30min, or a new deadline, not ", message_of(error))};
  }
}

Decision parse_points(const std::string& text) {
  const std::string_view typed = trim(text);
  const auto points = parse_number(typed);
  if (!points) throw InputError{"a score is a number of points, like 52.5, or a change, like +5 or -1"};
  const bool has_sign = typed.starts_with('+') || typed.starts_with('-');
  return {.kind = has_sign ? DecisionKind::Add : DecisionKind::Score, .score = points};
}

}  // namespace judge
