// Drafts of a layout, and the means to try them on tests quickly.
#pragma once

#include <array>

#include "judge/model/text.hpp"

namespace judge::inputs {

struct TestToken {
  std::string_view text;
  int64_t count = -1;  ///< Negative unless it is a whole number that could count something.

  [[nodiscard]] bool is_word() const { return !is_digit(text.back()) || std::ranges::any_of(text, is_letter); }
};
using TestLine = std::vector<TestToken>;
using TestLines = std::vector<TestLine>;

/// The text must outlive them.
TestLines test_lines(std::string_view text);

/// A draft numbers its values. The last number stands for the round of a repeat.
inline constexpr size_t kRound = 31;

/// A place in a test, with the last that each value was.
struct Cursor {
  const TestLines* lines = nullptr;
  size_t at = 0;
  std::array<int64_t, kRound + 1> known{};

  /// An empty one past the end.
  [[nodiscard]] const TestLine& line() const;
  [[nodiscard]] size_t lines_left() const { return lines->size() - std::min(at, lines->size()); }
  [[nodiscard]] bool is_at_end() const;
};
using Cursors = std::vector<Cursor>;

/// How a size follows from one or two values.
struct SizeRule {
  std::string_view text;
  size_t operands = 1;
  int cost = 0;  ///< The rarer it is in problems, the higher.
  int64_t (*of)(int64_t, int64_t) = nullptr;
};

struct Size {
  const SizeRule* rule = nullptr;  ///< None for a constant.
  size_t a = 0, b = 0;
  int64_t constant = 0;
  int cost = 0;

  /// Negative if it has none there.
  [[nodiscard]] int64_t at(const Cursor& cursor) const;
};

/// Every size that these values give, the cheapest first.
std::vector<Size> sizes_from(const std::vector<size_t>& values);

struct Slot {
  size_t value = 0;
  bool is_word = false;
  bool is_list = false;
  std::optional<Size> size;  ///< Without one, a list takes the rest of its line.
};

/// A line, or else a repeat.
struct Shape {
  std::vector<Slot> slots;
  std::vector<std::pair<std::string, std::vector<Slot>>> branches;  ///< What follows each keyword.
  int64_t per_line = 0;                                             ///< If its one list goes on over several lines.

  std::vector<Shape> body;
  std::optional<Size> rounds;
  Strings sentinel;

  /// Whether nothing in the input says how long it, or something in it, is.
  [[nodiscard]] bool is_open() const;
  [[nodiscard]] bool is_sized_by(size_t value) const;
};

/// Moves the cursor past it, and returns whether it fitted.
bool pass(const Shape& shape, Cursor& cursor);

/// In the notation, with names for the values.
std::string layout_text(const std::vector<Shape>& shapes);

}  // namespace judge::inputs
