#include "judge/classroom/assignments/assignment_file.hpp"

#include <fmt/core.h>

#include "judge/model/dates.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/zones.hpp"

namespace judge {
namespace {

constexpr double kPointsUnlessStated = 100;

std::optional<Time> time_at(const Yaml& file, const std::string& key, const TimeDefaults& defaults) {
  const Yaml* value = file.find(key);
  if (!value) return {};
  const std::string& text = value->text();
  try {
    return read_time(text, defaults);
  } catch (const InputError& error) {
    value->fail("`" + key + "` cannot be " + error.what());
  }
}

/// Empty if the file has no such key.
std::string stated_zone(const Yaml& file) {
  const Yaml* value = file.find("zone");
  if (!value) return "";
  const std::string& text = value->text();
  try {
    return checked_zone(text);
  } catch (const InputError& error) {
    value->fail(std::string{"`zone` cannot be "} + error.what());
  }
}

/// Empty if the date gives no reason to leave the course's zone.
std::string zone_in_date(const Yaml& date, const std::string& course_zone) {
  const std::string& text = date.text();
  try {
    return zone_meant_by(text, course_zone);
  } catch (const InputError&) {
    return "";  // The date's fault is reported when the date itself is read.
  }
}

/// That of the `zone` key, or else the first that a date names; empty if there is none.
std::string zone_of_file(const Yaml& file, const std::string& course_zone) {
  std::string zone = stated_zone(file);
  for (const char* key : {"due", "closes", "opens"}) {
    const Yaml* date = file.find(key);
    if (zone.empty() && date) zone = zone_in_date(*date, course_zone);
  }
  return zone;
}

/// In lower case, with `/` and `%` as words of their own.
Strings words_in_value(const Yaml& value) {
  return words_of(replace_all(replace_all(lower(value.text()), "/", " per "), "%", " % "));
}

void refuse_comma_in_number(const Yaml& at, const std::string& key, const std::string& number) {
  const Strings sides = split(number, ',');
  if (sides.size() == 2 && parse_integer(sides[0]) && parse_integer(sides[1]))
    at.fail(fmt::format("`{0}` has a comma in `{1},{2}`; write {1}.{2} or {1}{2}", key, sides[0], sides[1]));
}

/// `per day`, `a week`, `every 6 hours`, `daily`.
std::optional<Period> penalty_period(const Strings& words) {
  if (words == Strings{"daily"}) return calendar_days(1);
  if (words == Strings{"hourly"}) return Period{std::chrono::hours{1}};
  if (words == Strings{"weekly"}) return calendar_days(7);
  if (!contains(Strings{"per", "a", "an", "each", "every"}, words.front())) return {};
  const std::string span = join({words.begin() + 1, words.end()}, " ");
  const bool has_count = !span.empty() && !is_letter(span.front());
  return parse_period(has_count ? span : "1" + span);
}

[[noreturn]] void refuse_penalty(const Yaml& value) {
  value.fail("`late_penalty` must be like `10% per day`, `5% per 6 hours` or `50%`, not `" + value.text() + "`");
}

/// A number and `%`, and then perhaps a period and the word `late`.
void read_penalty(const Yaml& value, Assignment& assignment) {
  Strings words = words_in_value(value);
  if (words == Strings{"none"} || words == Strings{"0"}) return;
  if (words.size() > 2 && words.back() == "late") words.pop_back();

  const bool has_percent_sign = words.size() >= 2 && (words[1] == "%" || words[1] == "percent");
  if (!has_percent_sign) refuse_penalty(value);
  refuse_comma_in_number(value, value.key(), words[0]);
  const std::optional<double> percent = parse_number(words[0]);
  if (!percent) refuse_penalty(value);
  assignment.late_percent = *percent;

  const Strings period_words{words.begin() + 2, words.end()};
  if (period_words.empty()) return;
  assignment.late_period = penalty_period(period_words);
  if (!assignment.late_period) refuse_penalty(value);
}

double points_in(const Yaml& entry) {
  const Strings words = words_in_value(entry);
  if (!words.empty()) refuse_comma_in_number(entry, entry.key(), words[0]);
  const bool with_unit = words.size() == 2 && contains(Strings{"points", "point", "pts", "pt", "marks", "%"}, words[1]);
  if (with_unit) {
    if (const auto points = parse_number(words[0])) return *points;
  }
  return entry.number(0, kMostPoints);
}

Millis grace_in(const Yaml& value) {
  if (value.text() == "0") return {};
  const auto grace = parse_duration(value.text());
  if (!grace) value.fail("`grace` must be a time with its unit, like 15min, not `" + value.text() + "`");
  return *grace;
}

int64_t whole_number_in(const Yaml& value) {
  const auto number = parse_integer(value.text());
  if (!number) value.fail(fmt::format("`{}` must be a whole number, like 3, not `{}`", value.key(), value.text()));
  return *number;
}

void add_parts_with_points(const Yaml& map, std::vector<Assignment::Part>& parts) {
  const Yaml* previous = nullptr;
  for (const Yaml& entry : map.entries()) {
    const bool has_value = entry.is_scalar() || entry.is_list() || entry.is_map();
    if (!has_value) {
      // Between braces, a comma ends the value, so `{a: 60,5}` has a key `5`.
      if (previous) refuse_comma_in_number(entry, previous->key(), previous->text() + "," + entry.key());
      entry.fail(
          fmt::format("`{}` has no points; write each problem like `false-coin: 60`, with a space", entry.key()));
    }
    parts.push_back({.problem = entry.key(), .points = points_in(entry)});
    previous = &entry;
  }
}

std::vector<Assignment::Part> read_parts(const Yaml& problems) {
  std::vector<Assignment::Part> parts;
  for (const Yaml& item : problems.items()) {
    if (item.is_map())
      add_parts_with_points(item, parts);
    else
      parts.push_back({.problem = item.text(), .points = kPointsUnlessStated});
  }
  return parts;
}

}  // namespace

Assignment read_assignment(const Yaml& file, const std::string& course_zone) {
  file.allow_keys({"name", "title", "problems", "opens", "due", "closes", "zone", "late_penalty", "grace", "slip_days",
                   "attempts", "count", "weight", "category", "exam", "scoreboard"});
  const std::string own_zone = zone_of_file(file, course_zone);
  // An offset in a date holds for that date alone, since the clocks may change before the next.
  const bool is_offset_of_a_date = !own_zone.empty() && is_offset(own_zone) && !file.find("zone");
  const std::string zone = own_zone.empty() || is_offset_of_a_date ? course_zone : own_zone;
  Assignment assignment{.name = file.at("name", "hw1").text(),
                        .opens = time_at(file, "opens", {.zone = zone}),
                        .due = time_at(file, "due", {.day_alone = DayAlone::LastMoment, .zone = zone}),
                        .closes = time_at(file, "closes", {.day_alone = DayAlone::LastMoment, .zone = zone}),
                        .zone = own_zone};
  assignment.parts = read_parts(file.at("problems", "{false-coin: 60, tic-tac-toe: 40}"));
  if (const Yaml* value = file.find("title")) assignment.title = value->text();
  if (const Yaml* value = file.find("late_penalty")) read_penalty(*value, assignment);
  if (const Yaml* value = file.find("grace")) assignment.grace = grace_in(*value);
  if (const Yaml* value = file.find("slip_days")) assignment.slip_days = whole_number_in(*value);
  if (const Yaml* value = file.find("attempts")) assignment.attempts = whole_number_in(*value);
  if (const Yaml* value = file.find("weight")) assignment.weight = points_in(*value);
  if (const Yaml* value = file.find("category")) assignment.category = value->text();
  if (const Yaml* value = file.find("exam")) assignment.exam = value->flag();
  if (const Yaml* value = file.find("scoreboard")) assignment.scoreboard = value->flag();
  // An unknown word becomes `All`, which the check refuses in words that name the two choices.
  if (const Yaml* value = file.find("count")) assignment.count = parse_name<Pick>(value->text()).value_or(Pick::All);
  try {
    check_assignment(assignment);
  } catch (const AssignmentKeyError& error) {
    if (const Yaml* value = file.find(error.key)) value->fail(error.what());
    file.fail(error.what());
  }
  return assignment;
}

}  // namespace judge
