#include "judge/model/period.hpp"

#include "judge/model/text.hpp"
#include "judge/model/zones.hpp"

namespace judge {

std::optional<Period> parse_period(std::string_view text) {
  const auto length = parse_duration(text);
  if (!length) return {};
  Millis in_days{};
  while (!text.empty()) {
    const auto* const unit = std::ranges::find_if(text, is_letter);
    const auto* const next = std::find_if(unit, text.end(), is_digit);
    const bool is_days_or_weeks = to_lower(*unit) == 'd' || to_lower(*unit) == 'w';
    if (is_days_or_weeks) in_days += parse_duration({text.begin(), next}).value();
    text = {next, text.end()};
  }
  return Period{.length = *length, .days = std::chrono::floor<std::chrono::days>(in_days).count()};
}

Time later(Time start, Period period, const std::string& zone) {
  if (period.days == 0) return start + period.length;
  const cctz::time_zone clocks = zone_named(zone);
  const auto start_second = std::chrono::floor<cctz::seconds>(start);
  const Millis start_fraction = start - start_second;
  const cctz::seconds days = std::chrono::days{period.days};
  const Millis exact_part = period.length - days;
  const auto same_time_of_day = look_up(clocks, cctz::convert(start_second, clocks) + days.count());
  return std::max(same_time_of_day.pre, same_time_of_day.post) + start_fraction + exact_part;
}

Period period_between(Time start, Time end, const std::string& zone) {
  // All but the last of the days that have begun at `end` are whole.
  const int64_t days = periods_begun(start, end + Millis{1}, calendar_days(1), zone) - 1;
  const Millis rest = end - later(start, calendar_days(days), zone);
  return {.length = std::chrono::days{days} + rest, .days = days};
}

int64_t periods_begun(Time start, Time moment, Period period, const std::string& zone) {
  if (moment <= start) return 0;
  // Days on the calendar differ in length, so this starts from a low guess and counts up.
  int64_t count = std::max<int64_t>((moment - start) / period.length - 1, 1);
  while (later(start, period * count, zone) < moment) ++count;
  return count;
}

}  // namespace judge
