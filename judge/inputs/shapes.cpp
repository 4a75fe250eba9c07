#include "judge/inputs/shapes.hpp"

#include <fmt/core.h>

#include <span>

#include "judge/inputs/input_text.hpp"
#include "judge/model/units.hpp"

namespace judge::inputs {
namespace {

constexpr int64_t kLargestCount = 1'000'000'000;

constexpr int64_t two_to_the(int64_t n) { return n < 30 ? int64_t{1} << n : -1; }

constexpr std::array kSizeRules{
    SizeRule{"{0}", 1, 0, [](int64_t n, int64_t) { return n; }},
    SizeRule{"{0} - 1", 1, 1, [](int64_t n, int64_t) { return n - 1; }},
    SizeRule{"{0} * {1}", 2, 2, [](int64_t n, int64_t m) { return n * m; }},
    SizeRule{"{0} + 1", 1, 3, [](int64_t n, int64_t) { return n + 1; }},
    SizeRule{"2 * {0}", 1, 3, [](int64_t n, int64_t) { return 2 * n; }},
    SizeRule{"{0} * {0}", 1, 3, [](int64_t n, int64_t) { return n * n; }},
    SizeRule{"2 ^ {0}", 1, 3, [](int64_t n, int64_t) { return two_to_the(n); }},
    SizeRule{"2 ^ {0} - 1", 1, 4, [](int64_t n, int64_t) { return two_to_the(n) - 1; }},
    SizeRule{"{0} * ({0} - 1) / 2", 1, 4, [](int64_t n, int64_t) { return n * (n - 1) / 2; }},
    SizeRule{"{0} * ({0} + 1) / 2", 1, 4, [](int64_t n, int64_t) { return n * (n + 1) / 2; }},
    SizeRule{"{0} - 2", 1, 4, [](int64_t n, int64_t) { return n - 2; }},
    SizeRule{"2 * {0} - 1", 1, 4, [](int64_t n, int64_t) { return (2 * n) - 1; }},
    SizeRule{"2 * {0} + 1", 1, 4, [](int64_t n, int64_t) { return (2 * n) + 1; }},
    SizeRule{"3 * {0}", 1, 4, [](int64_t n, int64_t) { return 3 * n; }},
    SizeRule{"{0} + {1}", 2, 4, [](int64_t n, int64_t m) { return n + m; }},
    SizeRule{"{0} - {1}", 2, 4, [](int64_t n, int64_t m) { return n - m; }},
    SizeRule{"{0} - {1} + 1", 2, 5, [](int64_t n, int64_t m) { return n - m + 1; }}};

/// Takes the slots' tokens off the front, and returns whether there were enough.
bool pass_slots(const std::vector<Slot>& slots, std::span<const TestToken>& tokens, Cursor& cursor) {
  size_t later_slots = slots.size();
  for (const Slot& slot : slots) {
    --later_slots;
    int64_t count = 1;
    if (slot.is_list)
      count = slot.size ? slot.size->at(cursor) : std::ssize(tokens) - static_cast<int64_t>(later_slots);
    if (count < 0 || count > std::ssize(tokens)) return false;
    if (!slot.is_list) cursor.known[slot.value] = tokens.front().count;
    tokens = tokens.subspan(static_cast<size_t>(count));
  }
  return true;
}

bool pass_wrapped_list(const Shape& list, Cursor& cursor) {
  int64_t left = list.slots.front().size->at(cursor);
  do {
    if (std::ssize(cursor.line()) != std::min(left, list.per_line)) return false;
    ++cursor.at;
    left -= list.per_line;
  } while (left > 0);
  return true;
}

bool pass_line(const Shape& line, Cursor& cursor) {
  if (cursor.at > cursor.lines->size()) return false;
  if (line.per_line > 0) return pass_wrapped_list(line, cursor);
  const TestLine& all = cursor.line();
  ++cursor.at;
  std::span<const TestToken> tokens{all};
  if (!pass_slots(line.slots, tokens, cursor)) return false;
  if (line.branches.empty()) return tokens.empty();
  for (const auto& [keyword, slots] : line.branches)
    if (keyword == all.front().text) return pass_slots(slots, tokens, cursor) && tokens.empty();
  return false;
}

class LayoutPrinter {
 public:
  std::string print(const std::vector<Shape>& shapes) && {
    has_sizes_ = std::ranges::any_of(shapes, has_many);
    print_block(shapes, "");
    return std::move(text_);
  }

 private:
  static bool has_many(const Shape& shape) {
    return !shape.body.empty() || std::ranges::any_of(shape.slots, &Slot::is_list);
  }

  /// The first of these letters that is free.
  std::string new_name(size_t value, std::string_view letters) {
    for (int round = 1;; ++round)
      for (const char letter : letters) {
        const std::string name = letter + (round > 1 ? std::to_string(round) : "");
        if (!contains(names_, name)) return names_[value] = name;
      }
  }

  [[nodiscard]] std::string size_text(const Size& size) const {
    if (!size.rule) return std::to_string(size.constant);
    const auto name = [&](size_t value) { return value == kRound ? "i" : names_[value]; };
    return fmt::format(fmt::runtime(size.rule->text), name(size.a), name(size.b));
  }

  /// `letters` are for single numbers.
  std::string slots_text(const std::vector<Slot>& slots, std::string_view letters) {
    Strings words;
    for (const Slot& slot : slots) {
      const bool precedes_list = &slot != &slots.back() && (&slot + 1)->is_list;
      std::string_view own = slot.is_list ? "abcd" : letters;
      if (precedes_list) own = "knmq";
      words.push_back(new_name(slot.value, slot.is_word ? "swp" : own));
      if (slot.is_list) words.back() += "[" + (slot.size ? size_text(*slot.size) : "") + "]";
    }
    return join(words, " ");
  }

  void print_line(const Shape& line, const std::string& indent, std::string_view letters) {
    if (line.branches.empty()) {
      text_ += indent + (line.slots.empty() ? "blank" : slots_text(line.slots, letters));
      text_ += line.per_line > 0 ? fmt::format(", {} to a line\n", line.per_line) : "\n";
      return;
    }
    text_ += indent + new_name(line.slots.front().value, "opt") + ", then\n";
    for (const auto& [keyword, slots] : line.branches)
      text_ += fmt::format("{}  {}:{}{}\n", indent, keyword, slots.empty() ? "" : " ", slots_text(slots, letters));
  }

  void print_block(const std::vector<Shape>& shapes, const std::string& indent) {
    for (auto shape = shapes.begin(); shape != shapes.end(); ++shape) {
      if (shape->body.empty()) {
        const bool heads_something = std::any_of(shape + 1, shapes.end(), has_many);
        const bool counts_cases =
            shape->slots.size() == 1 && shapes.size() == 2 && heads_something && shapes[1].body.size() > 1;
        std::string_view letters = has_sizes_ ? "xyzuvefgh" : "abcdefghxyz";
        if (heads_something) letters = counts_cases ? "t" : "nmkqr";
        print_line(*shape, indent, letters);
        continue;
      }
      std::string how = shape->sentinel.empty() ? "until end" : "until \"" + join(shape->sentinel, " ") + "\"";
      if (shape->rounds) how = size_text(*shape->rounds);
      text_ += fmt::format("{}repeat {}\n", indent, how);
      print_block(shape->body, indent + "  ");
    }
  }

  std::array<std::string, kRound> names_;
  bool has_sizes_ = false;
  std::string text_;
};

}  // namespace

TestLines test_lines(std::string_view text) {
  TestLines lines;
  while (!text.empty()) {
    TestLine& line = lines.emplace_back();
    for (const std::string_view token : tokens_of(take_line(text))) {
      const int64_t count = parse_integer(token).value_or(-1);
      line.push_back({.text = token, .count = count <= kLargestCount ? count : -1});
    }
  }
  return lines;
}

const TestLine& Cursor::line() const {
  static const TestLine kEmpty;
  return at < lines->size() ? (*lines)[at] : kEmpty;
}

bool Cursor::is_at_end() const {
  return std::all_of(lines->end() - static_cast<long>(lines_left()), lines->end(),
                     [](const TestLine& line) { return line.empty(); });
}

int64_t Size::at(const Cursor& cursor) const {
  if (!rule) return constant;
  return cursor.known[a] < 0 || cursor.known[b] < 0 ? -1 : rule->of(cursor.known[a], cursor.known[b]);
}

std::vector<Size> sizes_from(const std::vector<size_t>& values) {
  std::vector<Size> sizes;
  for (const SizeRule& rule : kSizeRules)
    for (const size_t a : values)
      for (const size_t b : values) {
        const bool is_swapped = a > b && rule.of(2, 3) == rule.of(3, 2);
        if ((rule.operands == 1) == (a == b) && !is_swapped)
          sizes.push_back({.rule = &rule, .a = a, .b = b, .cost = rule.cost});
      }
  return sizes;
}

bool Shape::is_open() const {
  if (!body.empty()) return (!rounds && sentinel.empty()) || std::ranges::any_of(body, &Shape::is_open);
  return std::ranges::any_of(slots, [](const Slot& slot) { return slot.is_list && !slot.size; });
}

bool Shape::is_sized_by(size_t value) const {
  const auto uses_it = [&](const std::optional<Size>& size) {
    return size && size->rule && (size->a == value || size->b == value);
  };
  return uses_it(rounds) || std::ranges::any_of(slots, uses_it, &Slot::size) ||
         std::ranges::any_of(body, [&](const Shape& inner) { return inner.is_sized_by(value); });
}

bool pass(const Shape& shape, Cursor& cursor) {
  if (shape.body.empty()) return pass_line(shape, cursor);
  const int64_t rounds = shape.rounds ? shape.rounds->at(cursor) : INT64_MAX;
  if (shape.rounds && (rounds < 0 || std::cmp_greater(rounds, cursor.lines_left() + 1))) return false;
  for (int64_t round = 1; round <= rounds; ++round) {
    if (!shape.rounds && cursor.is_at_end()) return shape.sentinel.empty();
    if (!shape.sentinel.empty() && std::ranges::equal(cursor.line(), shape.sentinel, {}, &TestToken::text)) {
      ++cursor.at;
      break;
    }
    const size_t start = cursor.at;
    cursor.known[kRound] = round;
    if (!std::ranges::all_of(shape.body, [&](const Shape& inner) { return pass(inner, cursor); })) return false;
    if (cursor.at == start) return false;
  }
  return true;
}

std::string layout_text(const std::vector<Shape>& shapes) { return LayoutPrinter{}.print(shapes); }

}  // namespace judge::inputs
