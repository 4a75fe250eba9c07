#pragma once

#include <map>
#include <string>

#include "judge/model/query.hpp"

namespace judge {

/// A filter's parts by name, as they stand on a command line or in a URL.
using FilterText = std::map<std::string, std::string>;

/// Takes the names of a Filter's members, with `best` and `latest` for its pick; anything else is an InputError. A time
/// may also be a span before `moment`, like `2d`. A date alone, as `until`, includes that day.
Filter parse_filter(const FilterText& text, Time moment, const std::string& zone);

FilterText text_of(const Filter& filter);

}  // namespace judge
