// How the report of a class that is too large for one page is divided.
#pragma once

#include <span>

#include "judge/classroom/sheets/sheet.hpp"

namespace judge::web {

/// Of each submission's sources, in the report.
inline constexpr Bytes kMostSourceShown = 96 * kKiB;

using PageOfRows = std::span<const Sheet::Row>;

/// All of the sheet's rows in order, and each with all of its work. None if the report fits into one file.
std::vector<PageOfRows> pages_of(const Sheet& sheet);

}  // namespace judge::web
