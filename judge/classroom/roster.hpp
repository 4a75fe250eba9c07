#pragma once

#include "judge/files/csv.hpp"
#include "judge/files/io.hpp"
#include "judge/model/account.hpp"

namespace judge {

inline constexpr Bytes kMaxSheetSize = 32 * kMiB;

/// The rows of a CSV file that are about students.
struct ClassList {
  struct Person {
    CsvRow row;
    Strings ids;  ///< The most permanent first.
    std::string name;
  };

  CsvRow headings;
  std::vector<Person> people;
  std::vector<size_t> identifying;  ///< The columns of ids and names.
  bool has_ids = false;
  bool is_worksheet = false;              ///< Moodle's, whose participant numbers are among the ids as `moodle:N`.
  std::optional<CsvRow> points_possible;  ///< Canvas's.
};

ClassList read_class_list(std::string_view text, const Path& file);

/// Reads a class list from a CSV file, as a teacher typed it or a course site wrote it. Columns are found by their
/// headings. The permanent id is the student number, else the login, the id, the address or the name; the other ids
/// become aliases.
std::vector<User> read_roster(const Path& file);

/// `FalseCoin`, `false_coin` and `False Coin` are one name.
std::string folded(std::string_view name);

}  // namespace judge
