#pragma once

#include "judge/classroom/roster.hpp"
#include "judge/classroom/sheet.hpp"
#include "judge/files/encoding.hpp"

namespace judge {

/// A course site's own CSV file, with one column to be filled in. All else stays as it is, to the byte.
class Gradebook {
 public:
  struct Filled {
    std::string bytes;
    size_t grades = 0;
    Strings warnings;
  };

  /// Throws an InputError if the file or the column will not do. Moodle's worksheet needs no `column`.
  Gradebook(const Path& file, const std::optional<std::string>& column);
  Gradebook(const std::string& bytes, const Path& file, const std::optional<std::string>& column);

  /// Scales each total to the column's maximum. A student without a total, or who handed in nothing, is left as is.
  [[nodiscard]] Filled fill(const Sheet& sheet) const;

 private:
  [[nodiscard]] std::string maximum_for(const CsvRow& row) const;

  Encoding encoding_;
  std::string text_;
  ClassList list_;
  size_t column_ = 0;
};

}  // namespace judge
