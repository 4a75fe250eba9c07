#pragma once

#include "judge/classroom/people/roster.hpp"
#include "judge/classroom/sheets/sheet.hpp"

namespace judge {

/// A course site's own CSV file, with one column to be filled in. All else stays as it is, to the byte.
class Gradebook {
 public:
  struct Filled {
    std::string bytes;
    size_t grades = 0;
    Messages warnings;
    Strings excused;  ///< Of those whose row is left as it was for that reason. Nothing is amiss with them.
  };

  /// Throws an InputError if the file or the column will not do. Moodle's worksheet needs no `column`, nor does
  /// Canvas's gradebook if it has only one assignment.
  Gradebook(const std::string& bytes, const std::string& file, const std::optional<std::string>& column,
            const std::string& encoding = "");

  [[nodiscard]] const ClassList& list() const { return list_; }

  /// Scales each total to the column's maximum. A row is left as it is if its student has no total, handed in nothing,
  /// is excused there, or cannot be told for sure. An excuse of ours becomes Canvas's `EX`; Moodle has no such mark.
  [[nodiscard]] Filled fill(const Sheet& sheet) const;

 private:
  [[nodiscard]] std::string maximum_for(const CsvRow& row) const;
  void require_points() const;
  /// Empty if the row is to stay as it is. Says why in `filled`, where the teacher should know.
  std::optional<std::string> mark_for(const ClassList::Row& row, const Sheet& sheet, const Sheet::Row& student,
                                      Filled& filled) const;
  [[nodiscard]] bool is_locked(const CsvRow& row) const;
  /// Out of the row's maximum, if it states one, and with the same decimal mark.
  [[nodiscard]] std::string scaled_mark(const CsvRow& row, double total, double max_score) const;

  ClassList list_;
  size_t column_ = 0;
};

}  // namespace judge
