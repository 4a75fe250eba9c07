#pragma once

#include <cctz/time_zone.h>

#include "judge/model/text.hpp"
#include "judge/model/units.hpp"

namespace judge {

/// Where a time is ambiguous, a person is asked to say which they mean, and a program's is read by convention.
enum class WrittenBy : uint8_t { Person, Program };

/// The parts of a date and time, sorted by their kind. Which number is the day is still open.
struct WrittenTime {
  struct Field {
    std::string text;      ///< Digits, or a word that may name a month or a weekday.
    bool ordinal = false;  ///< As in `15th`.
    char lead = 0;         ///< What a number follows: a mark like `,` or `'`, else a space, else nothing.
  };

  std::vector<Field> date;  ///< In the order in which they were written.
  std::optional<Millis> since_midnight;
  std::vector<cctz::time_zone> zones;  ///< Some programs write both an offset and a name.
  std::string zone_word;               ///< The last name or abbreviation among them.
};

inline constexpr const char* kHowToWriteATime = "write it like 2027-01-15 23:59 +01:00";

/// Throws an InputError, which gives the reason and does not repeat the text.
WrittenTime split_time(std::string_view text, WrittenBy writer);

}  // namespace judge
