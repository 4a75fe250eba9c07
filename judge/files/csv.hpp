#pragma once

#include <string>

#include "judge/model/text.hpp"

namespace judge {

/// One line of CSV, ended by CRLF. Text that a spreadsheet would run as a formula gets an apostrophe in front.
std::string csv_line(const Strings& cells);

}  // namespace judge
