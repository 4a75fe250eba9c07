#include "judge/service/assignments/assignment_changes.hpp"

#include "judge/classroom/assignments/assignment_fields.hpp"
#include "judge/service/course/record.hpp"

namespace judge {
namespace {

struct RecordedField {
  const char* key;
  const char* called;
  RecordKind kind = RecordKind::Assignment;
};

constexpr std::array kRecordedFields{RecordedField{"title", "the title"},
                                     RecordedField{"problems", "the problems"},
                                     RecordedField{"opens", "the opening time", RecordKind::Deadline},
                                     RecordedField{"due", "the deadline", RecordKind::Deadline},
                                     RecordedField{"closes", "the closing time", RecordKind::Deadline},
                                     RecordedField{"grace", "the grace", RecordKind::Deadline},
                                     RecordedField{"zone", "the time zone"},
                                     RecordedField{"late_penalty", "the late penalty"},
                                     RecordedField{"slip_days", "the limit on slip days"},
                                     RecordedField{"attempts", "the limit on attempts"},
                                     RecordedField{"count", "the attempt that counts"},
                                     RecordedField{"weight", "the weight"},
                                     RecordedField{"category", "the category"},
                                     RecordedField{"exam", "the kind"},
                                     RecordedField{"scoreboard", "the scoreboard"},
                                     RecordedField{"released", "the grades"}};

/// Both sides of a change show their dates in one zone, so that a new zone alone moves no deadline.
std::map<std::string, std::string> in_words(const Assignment& assignment, const std::string& zone) {
  const auto date = [&](std::optional<Time> time) { return time ? format_local_time(*time, zone) : ""; };
  Strings parts;
  for (const Assignment::Part& part : assignment.parts)
    parts.push_back(part.problem + " (" + format_score(part.points) + " points)");

  std::map<std::string, std::string> words = fields_of(assignment).texts;
  words["problems"] = join(parts, ", ");
  words["opens"] = date(assignment.opens);
  words["due"] = date(assignment.due);
  words["closes"] = date(assignment.closes);
  words["exam"] = assignment.exam ? "exam" : "homework";
  words["scoreboard"] = assignment.shows_scoreboard() ? "open" : "hidden";
  words["released"] = assignment.released ? "released" : "not released";
  return words;
}

}  // namespace

std::vector<RecordEntry> assignment_changes(const std::optional<Assignment>& before, const Assignment& after) {
  const auto now_says = in_words(after, after.zone);
  const auto said = in_words(before.value_or(Assignment{.parts = after.parts, .zone = after.zone}), after.zone);
  std::vector<RecordEntry> entries;
  if (!before)
    entries.push_back(
        {.kind = RecordKind::Assignment, .subject = after.name, .what = "set it, with " + now_says.at("problems")});
  for (const RecordedField& field : kRecordedFields) {
    if (!before && field.kind != RecordKind::Deadline) continue;
    const std::string what = change_text(field.called, said.at(field.key), now_says.at(field.key));
    if (!what.empty()) entries.push_back({.kind = field.kind, .subject = after.name, .what = what});
  }
  return entries;
}

}  // namespace judge
