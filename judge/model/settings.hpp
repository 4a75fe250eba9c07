#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace judge {

/// What holds for a whole course.
struct Settings {
  /// The time zone. It is empty, for the machine's, until the teacher names one or sets the first deadline.
  std::string zone;
  int64_t slip_days = 0;                       ///< Each student's, for the term.
  std::map<std::string, int64_t> drop_lowest;  ///< How many grades, by category.
};

/// What is not given stays as it is.
struct SettingsChange {
  std::optional<std::string> zone;
  std::optional<int64_t> slip_days;
  std::map<std::string, int64_t> drop_lowest;
};

}  // namespace judge
