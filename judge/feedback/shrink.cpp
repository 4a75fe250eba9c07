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
  [[nodiscard]] bool full() const { return found_.size() >= 2000 || bytes_ > 16 * kMiB; }

  /// Halves, quarters and so on, and then the sizes that a record of a few lines might have.
  static std::vector<size_t> cut_sizes(size_t length) {
    std::vector<size_t> sizes;
    for (size_t size = length / 2; size > 3; size /= 2) sizes.push_back(size);
    for (size_t size = std::min<size_t>(3, length - std::min<size_t>(length, 1)); size > 0; --size)
      sizes.push_back(size);
    return sizes;
  }
  /// From the end, which stays in step with records that follow a header.
  static std::vector<size_t> cut_starts(size_t length, size_t count) {
    std::vector<size_t> starts;
    for (size_t end = length; end >= count; end -= count) starts.push_back(end - count);
    return starts;
  }

  void offer(const Grid& grid) {
    if (full()) return;
    std::string text;
    for (const Strings& row : grid) text.append(join(row, " ")).append("\n");
    if (!is_smaller(text, input_) || !seen_.insert(text).second) return;
    bytes_ += text.size();
    found_.push_back(std::move(text));
  }

  void offer_lowered(Grid grid, size_t row, size_t column, size_t by) {
    const auto number = column < grid.at(row).size() ? parse_integer(grid[row][column]) : std::nullopt;
    if (!number || std::cmp_less(*number, by)) return;
    grid[row][column] = std::to_string(*number - static_cast<int64_t>(by));
    offer(grid);
  }

  void cut_lines(size_t start, size_t count) {
    if (full()) return;
    Grid grid = grid_;
    grid.erase(grid.begin() + static_cast<long>(start), grid.begin() + static_cast<long>(start + count));
    for (size_t per_record = 1; per_record <= 3 && start > 0; ++per_record)
      for (size_t column = 0; column < 3 && count % per_record == 0; ++column)
        offer_lowered(grid, 0, column, count / per_record);
    offer(grid);
  }

  void cut_tokens(size_t row, size_t start, size_t count) {
    if (full()) return;
    Grid grid = grid_;
    grid[row].erase(grid[row].begin() + static_cast<long>(start), grid[row].begin() + static_cast<long>(start + count));
    if (row > 0) offer_lowered(grid, row - 1, 0, count);
    if (row > 1) offer_lowered(grid, 0, 0, count);
    if (start > 0) offer_lowered(grid, row, 0, count);
    offer(grid);
  }

  void simplify(size_t row, size_t column) {
    const std::string& token = grid_[row][column];
    Strings simpler{token.substr(0, token.size() / 2), token.substr(token.size() / 2), token.substr(1),
                    token.substr(0, token.size() - 1)};
    if (const auto number = parse_integer(token))
      simpler = {"0", "1", std::to_string(*number / 10), std::to_string(*number / 2),
                 std::to_string(*number - (*number > 0 ? 1 : -1))};
    Grid grid = grid_;
    for (const std::string& text : simpler) {
      grid[row][column] = text;
      if (!text.empty()) offer(grid);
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
