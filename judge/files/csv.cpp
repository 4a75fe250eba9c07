#include "judge/files/csv.hpp"

#include "judge/model/unicode.hpp"
#include "judge/model/units.hpp"

namespace judge {

std::string csv_line(const Strings& cells) {
  Strings fields;
  for (const std::string& cell : cells) {
    std::string text = printable(cell);
    if (trim(text).find_first_of("=+-@") == 0 && !parse_number(text)) text.insert(0, "'");
    // Some spreadsheets split at semicolons whatever the file uses.
    if (text.find_first_of("\",;") != std::string::npos) text = '"' + replace_all(text, "\"", "\"\"") + '"';
    fields.push_back(std::move(text));
  }
  return join(fields, ",") + "\r\n";
}

}  // namespace judge
