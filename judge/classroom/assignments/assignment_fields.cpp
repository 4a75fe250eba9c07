#include "judge/classroom/assignments/assignment_fields.hpp"

#include <fmt/core.h>

#include "judge/classroom/assignments/assignment_file.hpp"
#include "judge/model/zones.hpp"

namespace judge {
namespace {

std::string date_field(std::optional<Time> time, const std::string& zone) {
  if (!time) return "";
  const cctz::time_zone clocks = zone_named(zone);
  const bool is_repeated = look_up(clocks, cctz::convert(*time, clocks)).kind != cctz::time_zone::civil_lookup::UNIQUE;
  if (is_repeated) return format_time(*time);
  const bool is_whole_minute = time->time_since_epoch() % std::chrono::minutes{1} == Millis::zero();
  return cctz::format(is_whole_minute ? "%Y-%m-%dT%H:%M" : "%Y-%m-%dT%H:%M:%E*S", *time, clocks);
}

std::string span_field(Millis span) {
  const bool is_whole_minutes = span % std::chrono::minutes{1} == Millis::zero();
  return is_whole_minutes ? format_span(span) : fmt::format("{} s", std::chrono::duration<double>{span}.count());
}

/// Never in days, which are those of the calendar and may have 23 or 25 hours.
std::string exact_span(Millis span) {
  constexpr std::chrono::hours kHour{1};
  if (span % kHour == Millis::zero()) return counted(static_cast<size_t>(span / kHour), "hour");
  return span_field(span);
}

std::string period_field(Period period) {
  const Millis rest = period.length - std::chrono::days{period.days};
  if (period.days == 0) return exact_span(rest);
  const std::string days = counted(static_cast<size_t>(period.days), "day");
  if (rest != Millis::zero()) return days + " " + exact_span(rest);
  return period.days == 1 ? "day" : days;
}

std::string penalty_field(const Assignment& assignment) {
  if (assignment.late_percent == 0 && !assignment.late_period) return "";
  const std::string percent = fmt::format("{}%", assignment.late_percent);
  return assignment.late_period ? percent + " per " + period_field(*assignment.late_period) : percent;
}

std::string number_field(const auto& number) { return number ? fmt::format("{}", *number) : ""; }

Yaml parts_as_yaml(const std::vector<AssignmentFields::Part>& parts) {
  std::vector<Yaml> entries;
  for (const auto& [problem, points] : parts) {
    if (problem.empty()) continue;
    if (trim(points).empty()) throw InputError{problem + " has no points; fill them in"};
    entries.push_back(Yaml::field(problem, std::string{trim(points)}));
  }
  if (entries.empty()) throw InputError{"an assignment needs a problem; choose at least one"};
  return Yaml::fields("problems", std::move(entries));
}

}  // namespace

AssignmentFields fields_of(const Assignment& assignment) {
  AssignmentFields fields;
  fields.texts = {{"name", assignment.name},
                  {"title", assignment.title},
                  {"opens", date_field(assignment.opens, assignment.zone)},
                  {"due", date_field(assignment.due, assignment.zone)},
                  {"closes", date_field(assignment.closes, assignment.zone)},
                  {"zone", assignment.zone},
                  {"late_penalty", penalty_field(assignment)},
                  {"grace", assignment.grace > Millis::zero() ? span_field(assignment.grace) : ""},
                  {"slip_days", number_field(assignment.slip_days)},
                  {"attempts", number_field(assignment.attempts)},
                  {"count", name_of(assignment.count)},
                  {"weight", number_field(assignment.weight)},
                  {"category", assignment.category},
                  {"exam", assignment.exam ? "true" : "false"},
                  {"scoreboard", assignment.shows_scoreboard() ? "true" : "false"}};
  for (const Assignment::Part& part : assignment.parts)
    fields.parts.push_back({.problem = part.problem, .points = fmt::format("{}", part.points)});
  return fields;
}

Assignment read_assignment(const AssignmentFields& fields, const std::string& course_zone) {
  std::vector<Yaml> keys{parts_as_yaml(fields.parts)};
  for (const auto& [key, text] : fields.texts)
    if (!trim(text).empty()) keys.push_back(Yaml::field(key, std::string{trim(text)}));
  return read_assignment(Yaml::fields("", std::move(keys)), course_zone);
}

}  // namespace judge
