// A text is split into its parts, and these are tried in each order and language that people use. It is taken only if
// all that make sense give the same day.

#include "judge/model/dates.hpp"

#include <fmt/core.h>

#include <array>
#include <set>

#include "judge/model/calendar_words.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/model/written_time.hpp"
#include "judge/model/zones.hpp"

namespace judge {
namespace {

using DateField = WrittenTime::Field;

/// A year, a month and a day.
constexpr size_t kPartsOfADate = 3;

struct DatePart {
  int value = 0;
  size_t digits = 0;  ///< 0 for the name of a month.
  bool ordinal = false;
  char lead = 0;  ///< See `WrittenTime::Field`.

  [[nodiscard]] bool is_month_name() const { return digits == 0; }
  /// `15th` is no month, and `'27` is a year.
  [[nodiscard]] bool can_be_month() const { return digits <= 2 && !ordinal && lead != '\''; }
  [[nodiscard]] bool can_be_day() const { return !is_month_name() && digits <= 2 && lead != '\''; }
};

struct DateParts {
  std::vector<DatePart> parts;
  std::optional<int> weekday;
};

/// Empty if the language lacks one of the words.
std::optional<DateParts> parts_in(const std::vector<DateField>& fields, const CalendarWords& language) {
  DateParts date;
  for (const DateField& field : fields) {
    // In Spanish, `mar` is both Tuesday, which comes first, and March.
    const bool is_in_weekdays_place = &field == &fields.front() && fields.size() > kPartsOfADate;
    const bool is_month = language.months.contains(field.text);
    const bool is_weekday =
        language.weekdays.contains(field.text) && !date.weekday && (is_in_weekdays_place || !is_month);
    if (const auto number = parse_integer(field.text))
      date.parts.push_back({.value = static_cast<int>(*number),
                            .digits = field.text.size(),
                            .ordinal = field.ordinal,
                            .lead = field.lead});
    else if (is_weekday)
      date.weekday = language.weekdays.at(field.text);
    else if (is_month)
      date.parts.push_back({.value = language.months.at(field.text)});
    else
      return {};
  }
  return date;
}

[[noreturn]] void refuse_unknown_date_word(const std::vector<DateField>& fields) {
  const auto is_unknown = [](const DateField& field) { return !parts_in({field}, english_calendar_words()); };
  const auto unknown = std::ranges::find_if(fields, is_unknown);
  const DateField& blamed = unknown == fields.end() ? fields.back() : *unknown;
  throw InputError{
      fmt::format("`{}` is not a month, a weekday or a zone that fits here; {}", blamed.text, kHowToWriteATime)};
}

/// Numbers alone need no language, and English goes before all others.
std::vector<DateParts> parts_in_any_language(const std::vector<DateField>& fields) {
  if (auto numbers = parts_in(fields, CalendarWords{})) return {std::move(*numbers)};
  auto english = parts_in(fields, english_calendar_words());
  if (english && english->parts.size() <= kPartsOfADate) return {std::move(*english)};
  std::vector<DateParts> foreign;
  for (const CalendarWords& language : foreign_calendar_words())
    if (auto date = parts_in(fields, language)) foreign.push_back(std::move(*date));
  if (foreign.empty() && !english) refuse_unknown_date_word(fields);
  return foreign;
}

/// Four digits, or two for a year near this one.
std::optional<int> year_from(const DatePart& part, int64_t this_year) {
  constexpr int kYearsAround = 5;
  if (part.ordinal) return {};
  if (part.digits == 4) return part.value;
  const int year = 2000 + part.value;
  if (part.digits == 2 && std::abs(year - this_year) <= kYearsAround) return year;
  return {};
}

struct DateOrder {
  DatePart year, month, day;
};

std::optional<cctz::civil_day> day_from(const DateOrder& order, int64_t this_year) {
  const auto year = year_from(order.year, this_year);
  if (!year || !order.month.can_be_month() || !order.day.can_be_day()) return {};
  const cctz::civil_day date{*year, order.month.value, order.day.value};
  // cctz would turn 32 January into 1 February.
  if (date.month() != order.month.value || date.day() != order.day.value) return {};
  return date;
}

/// The days that three parts can mean, in the orders that people use.
std::vector<cctz::civil_day> possible_days(const DatePart& first, const DatePart& second, const DatePart& last,
                                           int64_t this_year) {
  const std::array orders{DateOrder{.year = first, .month = second, .day = last},
                          DateOrder{.year = last, .month = second, .day = first},
                          DateOrder{.year = last, .month = first, .day = second}};
  std::vector<cctz::civil_day> days;
  for (const DateOrder& order : orders)
    if (const auto day = day_from(order, this_year)) days.push_back(*day);
  return days;
}

/// Sunday is 1, as in `CalendarWords`.
int weekday_of(cctz::civil_day day) {
  const int since_monday = static_cast<int>(cctz::get_weekday(day));
  const int since_sunday = (since_monday + 1) % 7;
  return since_sunday + 1;
}

std::string spelled(cctz::civil_day day, const char* pattern) {
  return cctz::format(pattern, cctz::convert(day, cctz::utc_time_zone()), cctz::utc_time_zone());
}

std::string each_spelled(const std::set<cctz::civil_day>& days, const char* pattern) {
  Strings texts;
  texts.reserve(days.size());
  for (const cctz::civil_day day : days) texts.emplace_back(trim(spelled(day, pattern)));
  return join(texts, " or ");
}

/// In `Jan 15 23` and `15 Jan 23`, the year may have been left out, and the last number be an hour.
void refuse_doubtful_year(const DatePart& first, const DatePart& second, const DatePart& last) {
  const bool is_marked_as_year = last.lead == ',' || last.lead == '\'';
  const bool has_full_year = first.digits > 2 || second.digits > 2;
  if (last.digits != 2 || is_marked_as_year || has_full_year) return;
  const bool can_be_hour = last.lead == ' ' && last.value <= 24;
  if (first.is_month_name() || (second.is_month_name() && can_be_hour))
    throw InputError{
        fmt::format("`{:02}` may not be meant as the year; write the year in full, like 2027-01-15 23:00", last.value)};
}

/// Throws an InputError unless the fields can mean exactly one day.
cctz::civil_day only_day(const std::vector<DateField>& fields, Time today, WrittenBy writer) {
  const int64_t this_year = cctz::convert(today, cctz::utc_time_zone()).year();
  std::set<cctz::civil_day> days;
  std::set<cctz::civil_day> on_other_weekdays;
  bool has_all_parts = false;
  for (const auto& [parts, weekday] : parts_in_any_language(fields)) {
    if (parts.size() != kPartsOfADate) continue;
    has_all_parts = true;
    if (writer == WrittenBy::Person) refuse_doubtful_year(parts[0], parts[1], parts[2]);
    for (const cctz::civil_day day : possible_days(parts[0], parts[1], parts[2], this_year)) {
      if (!weekday || *weekday == weekday_of(day))
        days.insert(day);
      else
        on_other_weekdays.insert(day);
    }
  }
  if (days.size() == 1) return *days.begin();
  if (days.size() > 1)
    throw InputError{"it can be " + each_spelled(days, "%e %B %Y") + "; write " + each_spelled(days, "%Y-%m-%d")};
  if (!on_other_weekdays.empty())
    throw InputError{"that date is " + each_spelled(on_other_weekdays, "a %A (%Y-%m-%d)") +
                     "; correct the date or the weekday"};
  if (has_all_parts) throw InputError{"there is no such day; check it, and write the year in full, like 2027-01-15"};
  throw InputError{std::string{"a date is a year, a month and a day; "} + kHowToWriteATime};
}

Time moment_in(const cctz::time_zone& zone, cctz::civil_day day, Millis since_midnight, WrittenBy writer) {
  using Lookup = cctz::time_zone::civil_lookup;
  const auto seconds = std::chrono::floor<cctz::seconds>(since_midnight);
  const Lookup found = look_up(zone, cctz::civil_second{day} + seconds.count());
  if (writer == WrittenBy::Person && found.kind == Lookup::SKIPPED)
    throw InputError{"the clocks skip that time, and go on at " + cctz::format("%H:%M", found.trans, zone) +
                     "; choose another"};
  if (writer == WrittenBy::Person && found.kind == Lookup::REPEATED)
    throw InputError{"the clocks go back, so that time comes twice; write " +
                     cctz::format("%Y-%m-%d %H:%M %Ez", found.pre, zone) + " or " +
                     cctz::format("%Y-%m-%d %H:%M %Ez", found.post, zone)};
  return found.pre + (since_midnight - seconds);
}

Time moment_in(const cctz::time_zone& zone, cctz::civil_day day, DayAlone meaning) {
  const auto midnight = look_up(zone, meaning == DayAlone::Start ? day : day + 1);
  const Time start = midnight.kind == cctz::time_zone::civil_lookup::SKIPPED ? midnight.trans : midnight.pre;
  return meaning == DayAlone::LastMoment ? start - Millis{1} : start;
}

/// People write CET or EST for their local time in summer too, and some do mean the offset.
void refuse_other_season(const std::string& abbreviation, const cctz::time_zone& zone, Time time) {
  const std::string name = region_of_season(abbreviation);
  if (name.empty()) return;
  const cctz::time_zone region = zone_named(name);
  if (region.lookup(time).offset == zone.lookup(time).offset) return;
  throw InputError{fmt::format(
      "{0} is in the other season then, so it can be {1} {2} (the clocks there) or {1} {3} (the abbreviation); write "
      "one of these, or a zone's name like {0}",
      name, cctz::format("%Y-%m-%d %H:%M", time, zone), cctz::format("%Ez", time, region),
      cctz::format("%Ez", time, zone))};
}

Time moment_of(std::string_view text, const TimeDefaults& defaults, WrittenBy writer) {
  WrittenTime written = split_time(text, writer);
  const cctz::civil_day day = only_day(written.date, defaults.today, writer);
  if (written.zones.empty()) written.zones = {zone_named(defaults.zone)};
  const cctz::time_zone& zone = written.zones.front();
  const Time time = written.since_midnight ? moment_in(zone, day, *written.since_midnight, writer)
                                           : moment_in(zone, day, defaults.day_alone);
  for (const cctz::time_zone& other : written.zones)
    if (other.lookup(time).offset != zone.lookup(time).offset) throw InputError{"it names two zones; keep one"};
  if (writer == WrittenBy::Person && written.zones.size() == 1) refuse_other_season(written.zone_word, zone, time);
  return time;
}

}  // namespace

Time read_time(std::string_view text, const TimeDefaults& defaults) try {
  return moment_of(text, defaults, WrittenBy::Person);
} catch (const InputError& error) {
  throw InputError{prefixed("`" + shorten(text, 100) + "`: ", message_of(error))};
}

Time read_exact_time(std::string_view text, const std::string& zone) {
  const Time time = read_time(text, {.zone = zone});
  if (split_time(text, WrittenBy::Person).since_midnight) return time;
  throw InputError{"`" + shorten(text, 100) + "`: that is a whole day; add the time, like 2027-01-15 14:30"};
}

std::string zone_meant_by(std::string_view text, const std::string& usual) {
  const WrittenTime written = split_time(text, WrittenBy::Person);
  if (written.zones.empty()) return "";
  if (has(written.zone_word, "/")) return checked_zone(written.zone_word);
  const Time time = read_time(text);
  const std::string offset = offset_name(written.zones.front(), time);
  if (zones_agree(offset, usual, time)) return "";
  return written.zone_word.empty() ? offset : checked_zone(written.zone_word);
}

std::optional<Time> parse_time(std::string_view text, const TimeDefaults& defaults) try {
  return moment_of(text, defaults, WrittenBy::Program);
} catch (const InputError&) {
  return {};
}

std::optional<Time> parse_time(std::string_view text) { return parse_time(text, TimeDefaults{}); }

std::string format_time(Time time) { return cctz::format("%E4Y-%m-%dT%H:%M:%E3SZ", time, cctz::utc_time_zone()); }

std::string format_local_time(Time time, const std::string& zone) {
  const cctz::time_zone clocks = zone_named(zone);
  const std::string name = zone.empty() ? machine_zone_name() : zone;
  return cctz::format("%Y-%m-%d %H:%M ", time, clocks) + (name.empty() ? offset_name(clocks, time) : name);
}

}  // namespace judge
