// A day on the calendar keeps the time of day, so it has 23 or 25 hours when the clocks change.
#pragma once

#include "judge/model/units.hpp"

namespace judge {

struct Period {
  Millis length{};   ///< With 24 hours for each day.
  int64_t days = 0;  ///< How much of that is days on the calendar; the rest is exact.

  bool operator==(const Period&) const = default;
  /// Whether its days fit into its length. In one that came as JSON they may not.
  [[nodiscard]] bool is_whole() const { return days >= 0 && days <= length / std::chrono::days{1}; }
  Period operator*(int64_t times) const { return {.length = length * times, .days = days * times}; }
};

inline Period calendar_days(int64_t days) { return {.length = std::chrono::days{days}, .days = days}; }

/// As `parse_duration`. `2d` and `1w` are days on the calendar, and `48h` is exact.
std::optional<Period> parse_period(std::string_view text);

/// A time of day that the clocks skip or repeat then is taken at its later meaning.
Time later(Time start, Period period, const std::string& zone);
/// In whole days on the calendar, and the rest. `end` is not before `start`.
Period period_between(Time start, Time end, const std::string& zone);
/// How many periods, laid end to end from `start`, have begun before `moment`.
int64_t periods_begun(Time start, Time moment, Period period, const std::string& zone);

}  // namespace judge
