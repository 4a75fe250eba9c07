#include "judge/files/csv.hpp"

#include <map>

#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/model/units.hpp"

namespace judge {
namespace {

class CsvReader {
 public:
  CsvReader(std::string_view text, char separator) : text_{text}, separator_{separator} {}

  std::vector<CsvRow> rows(size_t at_most) {
    std::vector<CsvRow> found;
    while (at_ < text_.size() && found.size() < at_most) {
      CsvRow row = read_row();
      const bool is_blank =
          std::ranges::all_of(row.cells, [](const CsvRow::Cell& cell) { return trim(cell.text).empty(); });
      if (!is_blank) found.push_back(std::move(row));
    }
    return found;
  }

  /// The line of a quote that was never closed, if one was met.
  [[nodiscard]] std::optional<size_t> unclosed_quote_line() const { return unclosed_quote_line_; }

 private:
  [[nodiscard]] bool next_is(char wanted) const { return at_ < text_.size() && text_[at_] == wanted; }

  /// Moves past the character, if it comes next.
  bool take(char wanted) {
    if (!next_is(wanted)) return false;
    ++at_;
    return true;
  }

  CsvRow read_row() {
    CsvRow row{.line = line_, .separator = separator_};
    row.cells.push_back(read_cell());
    while (take(separator_)) row.cells.push_back(read_cell());
    while (next_is('\r')) ++at_;
    take('\n');
    ++line_;
    return row;
  }

  /// From after an opening quote to after the closing one.
  std::string read_quoted() {
    const size_t first_line = line_;
    std::string text;
    while (at_ < text_.size()) {
      const bool after_quote = take('"');
      if (after_quote && !next_is('"')) return text;  // Two quotes stand for one.
      if (next_is('\n')) ++line_;
      text += text_[at_++];
    }
    unclosed_quote_line_ = first_line;
    return text;
  }

  CsvRow::Cell read_cell() {
    CsvRow::Cell found{.start = at_};
    const size_t first = text_.find_first_not_of(' ', at_);
    if (first < text_.size() && text_[first] == '"') {
      at_ = first + 1;
      found.text = read_quoted();
    }
    found.end = std::min(text_.find_first_of(std::string{separator_, '\r', '\n'}, at_), text_.size());
    found.text += text_.substr(at_, found.end - at_);
    at_ = found.end;
    return found;
  }

  std::string_view text_;
  char separator_;
  size_t at_ = 0, line_ = 1;
  std::optional<size_t> unclosed_quote_line_;
};

/// The one that splits the most of the first rows into equally many cells.
char separator_of(std::string_view text) {
  constexpr size_t kRowsExamined = 20;
  const auto merit = [&](char separator) {
    std::map<size_t, size_t> rows_by_width;
    for (const CsvRow& row : CsvReader{text, separator}.rows(kRowsExamined)) ++rows_by_width[row.cells.size()];
    std::pair<size_t, size_t> best;  // The most rows of one width, and then the greatest such width.
    for (const auto& [width, rows] : rows_by_width)
      if (width > 1) best = std::max(best, {rows, width});
    return best;
  };
  return std::ranges::max({',', ';', '\t', '|'}, {}, merit);
}

}  // namespace

std::vector<CsvRow> parse_csv(std::string_view text, const std::string& file) {
  CsvReader reader{text, separator_of(text)};
  std::vector<CsvRow> rows = reader.rows(SIZE_MAX);
  if (const auto line = reader.unclosed_quote_line())
    throw InputError{file + ":" + std::to_string(*line) + ": a quote is not closed; add the other one"};
  return rows;
}

std::string csv_line(const Strings& cells) {
  Strings fields;
  for (const std::string& cell : cells) {
    std::string text = printable(cell);
    const bool looks_like_formula = trim(text).find_first_of("=+-@") == 0 && !parse_number(text);
    if (looks_like_formula) text.insert(0, "'");
    // Some spreadsheets split at semicolons whatever the file uses.
    if (text.find_first_of("\",;") != std::string::npos) text = '"' + replace_all(text, "\"", "\"\"") + '"';
    fields.push_back(std::move(text));
  }
  return join(fields, ",") + "\r\n";
}

}  // namespace judge
