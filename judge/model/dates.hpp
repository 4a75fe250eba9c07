// Dates as people and course sites write them. A text is accepted if it can mean only one moment.
#pragma once

#include "judge/model/units.hpp"

namespace judge {

/// What a date without a time of day stands for.
enum class DayAlone : uint8_t { Start, LastMoment, NextStart };

struct TimeDefaults {
  DayAlone day_alone = DayAlone::Start;
  std::string zone;    ///< For a text that names none, like "Europe/Berlin". Empty for this machine's.
  Time today = now();  ///< A year of two digits must be within five of it.
};

/// For what people type: `2027-01-15 23:59 +01:00`, `Fri, Jan 15th, 2027 11:59pm EST`, `15.1.2027 24:00 Europe/Berlin`.
/// Throws an InputError with the reason, which has both readings where there are two, as for `01/02/2027`.
Time read_time(std::string_view text, const TimeDefaults& defaults = {});

/// The same where a whole day is too vague, as for when work was handed in.
Time read_exact_time(std::string_view text, const std::string& zone);

/// The zone that `text` names, if that is a place, or an offset that the `usual` zone does not have at that time.
/// Otherwise empty. `text` is one that `read_time` accepts.
std::string zone_meant_by(std::string_view text, const std::string& usual);

/// As `read_time`, for what a program wrote. Nobody can be asked about that, so an error gives an empty result. A time
/// in an hour that the clocks skip or repeat is read as before the change, `CET` is +01:00 all year, and `上午12:30` is
/// at night.
std::optional<Time> parse_time(std::string_view text, const TimeDefaults& defaults);

}  // namespace judge
