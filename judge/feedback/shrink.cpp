#include "judge/feedback/shrink.hpp"

#include <set>

#include "judge/model/units.hpp"

namespace judge {
namespace {

using Grid = std::vector<Strings>;

class Variants {
 public:
  explicit Variants(const std::string& input) : input_{input} {
    for (const std::string& line : lines_of(input)) grid_.push_back(words_of(line));
  }

  Strings all() && {
    for (const size_t count : cut_sizes(grid_.size()))
      for (const size_t start : cut_starts(grid_.size(), count)) cut_lines(start, count);
    for (size_t row = 0; row < grid_.size() && !full(); ++row)
      for (const size_t count : cut_sizes(grid_[row].size()))
        for (const size_t start : cut_starts(grid_[row].size(), count)) cut_tokens(row, start, count);
    for (size_t row = 0; row < grid_.size(); ++row)
      for (size_t column = 0; column < grid_[row].size() && !full(); ++column) simplify(row, column);
    return std::move(found_);
  }

 private:
  static constexpr size_t kMostVariants = 2000;
  static constexpr Bytes kMostBytes = 16 * kMiB;
  static constexpr size_t kLongestRecord = 3;  ///< In lines.
  static constexpr size_t kMostHeaderNumbers = 3;

  [[nodiscard]] bool full() const { return found_.size() >= kMostVariants || bytes_ > kMostBytes; }

  /// Halves, quarters and so on, and then the sizes that a record of a few lines might have. Never all of it.
  static std::vector<size_t> cut_sizes(size_t length) {
    std::vector<size_t> sizes;
    for (size_t size = length / 2; size > kLongestRecord; size /= 2) sizes.push_back(size);
    for (size_t size = kLongestRecord; size > 0; --size)
      if (size < length) sizes.push_back(size);
    return sizes;
  }
  /// From the end, which stays in step with records that follow a header.
  static std::vector<size_t> cut_starts(size_t length, size_t count) {
    std::vector<size_t> starts;
    for (size_t end = length; end >= count; end -= count) starts.push_back(end - count);
    return starts;
  }

  void add_variant(const Grid& grid) {
    if (full()) return;
    std::string text;
    for (const Strings& row : grid) text.append(join(row, " ")).append("\n");
    if (!is_smaller(text, input_) || seen_.contains(text)) return;
    seen_.insert(text);
    bytes_ += text.size();
    found_.push_back(std::move(text));
  }

  struct Cell {
    size_t row = 0, column = 0;
  };

  /// Takes the number in that cell, if there is one, for a count of what was cut.
  void add_with_count_lowered(Grid grid, Cell cell, size_t by) {
    Strings& row = grid.at(cell.row);
    if (cell.column >= row.size()) return;
    const auto number = parse_integer(row[cell.column]);
    if (!number || std::cmp_less(*number, by)) return;
    row[cell.column] = std::to_string(*number - static_cast<int64_t>(by));
    add_variant(grid);
  }

  void cut_lines(size_t start, size_t count) {
    if (full()) return;
    Grid grid = grid_;
    grid.erase(grid.begin() + static_cast<long>(start), grid.begin() + static_cast<long>(start + count));
    const bool keeps_header = start > 0;
    for (size_t lines_per_record = 1; lines_per_record <= kLongestRecord; ++lines_per_record) {
      if (!keeps_header || count % lines_per_record != 0) continue;
      for (size_t column = 0; column < kMostHeaderNumbers; ++column)
        add_with_count_lowered(grid, {.row = 0, .column = column}, count / lines_per_record);
    }
    add_variant(grid);
  }

  void cut_tokens(size_t row, size_t start, size_t count) {
    if (full()) return;
    Grid grid = grid_;
    grid[row].erase(grid[row].begin() + static_cast<long>(start), grid[row].begin() + static_cast<long>(start + count));
    // Their count may start the line above, the whole input, or their own line.
    if (row > 0) add_with_count_lowered(grid, {.row = row - 1}, count);
    if (row > 1) add_with_count_lowered(grid, {.row = 0}, count);
    if (start > 0) add_with_count_lowered(grid, {.row = row}, count);
    add_variant(grid);
  }

  static Strings simpler_tokens(const std::string& token) {
    if (const auto number = parse_integer(token)) {
      const int64_t nearer_zero = *number > 0 ? *number - 1 : *number + 1;
      return {"0", "1", std::to_string(*number / 10), std::to_string(*number / 2), std::to_string(nearer_zero)};
    }
    const size_t half = token.size() / 2;
    return {token.substr(0, half), token.substr(half), token.substr(1), token.substr(0, token.size() - 1)};
  }

  void simplify(size_t row, size_t column) {
    Grid grid = grid_;
    for (const std::string& text : simpler_tokens(grid_[row][column])) {
      grid[row][column] = text;
      if (!text.empty()) add_variant(grid);
    }
  }

  const std::string& input_;
  Grid grid_;
  Strings found_;
  std::set<std::string> seen_;
  size_t bytes_ = 0;
};

}  // namespace

Strings smaller_inputs(const std::string& input) { return Variants{input}.all(); }

}  // namespace judge
