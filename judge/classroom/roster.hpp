#pragma once

#include "judge/files/io.hpp"
#include "judge/model/account.hpp"

namespace judge {

inline constexpr Bytes kMaxSheetSize = 32 * kMiB;

/// Reads a class list from a CSV file, as a teacher typed it or a course site wrote it. Columns are found by their
/// headings. The permanent id is the student number, else the login, the id, the address or the name; the other ids
/// become aliases.
std::vector<User> read_roster(const Path& file);

/// `FalseCoin`, `false_coin` and `False Coin` are one name.
std::string folded(std::string_view name);

}  // namespace judge
