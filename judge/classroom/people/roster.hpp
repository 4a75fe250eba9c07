// Lists of students, as teachers type them and course sites write them. Columns are found by their headings.
#pragma once

#include "judge/classroom/people/names.hpp"
#include "judge/files/csv.hpp"
#include "judge/files/encoding.hpp"
#include "judge/files/io.hpp"
#include "judge/model/account.hpp"

namespace judge {

inline constexpr Bytes kMaxSheetSize = 32 * kMiB;

/// A roster, a gradebook, or Moodle's grading worksheet.
struct ClassList {
  struct Row {
    CsvRow cells;
    /// Its id is the student number, else the login, the id, the address or the name, and the rest are aliases. The
    /// id is empty if the row has none of those, as under anonymous marking.
    User user;
    std::string participant;  ///< Moodle's number.
    Strings groups;
    std::string rounded_id;  ///< What a spreadsheet has left of the id that would have been theirs.
  };

  std::string file;
  Encoding encoding;
  std::string text;  ///< The whole file, in UTF-8.
  CsvRow headings;
  std::vector<Row> rows;
  std::vector<size_t> identifying;  ///< The columns of ids and names.
  bool has_ids = false;
  bool is_worksheet = false;
  std::optional<CsvRow> points_possible;  ///< Canvas's.

  /// The first column whose heading is one of these, which are folded and separated by spaces.
  [[nodiscard]] std::optional<size_t> column(std::string_view spellings) const;
};

/// `encoding` is the one that the user stated, if any. Throws an InputError with the line and the remedy.
ClassList read_class_list(std::string_view bytes, const std::string& file, const std::string& encoding);
ClassList read_class_list(const Path& file, const std::string& encoding);

/// Its students. Throws an InputError unless each has an id of their own.
std::vector<User> roster_of(const ClassList& list);

}  // namespace judge
