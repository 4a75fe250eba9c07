// A depth-first search, with a rising limit on the cost. It keeps a cursor in every test, and adds a line or a repeat
// that fits at all of them. The body of a repeat is searched for in its first rounds, and then tried on the others.
#include "judge/inputs/layout_search.hpp"

#include <functional>
#include <ranges>
#include <set>

#include "judge/inputs/line_shapes.hpp"

namespace judge::inputs {
namespace {

/// A repeat that has no body yet.
struct Opening {
  Shape repeat;
  int cost = 1;
};

/// The last line, if it is the same in all tests.
Strings common_last_line(const std::vector<TestLines>& tests) {
  std::set<Strings> endings;
  for (const TestLines& lines : tests) {
    const auto last =
        std::ranges::find_if(lines | std::views::reverse, [](const TestLine& line) { return !line.empty(); });
    if (last == lines.rend()) return {};
    Strings words;
    for (const TestToken& token : *last) words.emplace_back(token.text);
    endings.insert(std::move(words));
  }
  if (endings.size() != 1) return {};
  // A sample or two may end alike by chance.
  const Strings& words = *endings.begin();
  const auto is_usual = [](const std::string& word) {
    return word == "0" || word == "-1" || (word.size() <= 4 && !is_digit(word.back()));
  };
  return tests.size() > 2 || std::ranges::all_of(words, is_usual) ? words : Strings{};
}

class LayoutSearch {
 public:
  explicit LayoutSearch(const std::vector<TestLines>& tests) : sentinel_{common_last_line(tests)} {
    for (const TestLines& lines : tests) starts_.push_back({.lines = &lines});
  }

  /// Those that cost the least, or one more.
  std::vector<Draft> cheapest() && {
    constexpr int kHighestCost = 32;
    for (limit_ = 1; limit_ <= kHighestCost && work_ > 0 && found_.empty(); ++limit_) search();
    if (!found_.empty()) search();
    std::ranges::stable_sort(found_, {}, &Draft::cost);
    return std::move(found_);
  }

 private:
  using OnDraft = std::function<void(const Draft&, const Cursors&)>;

  void search() {
    constexpr size_t kMostLayouts = 24;
    extend({}, starts_, /*depth=*/0, [&](const Draft& draft, const Cursors& cursors) {
      if (draft.cost == limit_ && found_.size() < kMostLayouts && std::ranges::all_of(cursors, &Cursor::is_at_end))
        found_.push_back(draft);
    });
  }

  /// Tells of every longer draft.
  void extend(const Draft& draft, const Cursors& cursors, int depth, const OnDraft& on_draft) {
    constexpr int kDeepest = 2;
    if (draft.cost >= limit_ || std::ranges::all_of(cursors, &Cursor::is_at_end) || !spend_on_lines(cursors)) return;
    const auto go_on = [&](const Draft& longer) {
      Cursors moved = cursors;
      if (longer.cost > limit_ || !move_past(longer.shapes.back(), moved)) return;
      on_draft(longer, moved);
      extend(longer, moved, depth, on_draft);
    };
    for (const Draft& longer : with_line(draft, cursors)) go_on(longer);

    for (const Opening& opening : openings(draft, cursors, depth)) {
      const Draft inside{.cost = draft.cost + opening.cost, .values = draft.values, .counts = draft.counts};
      if (inside.cost >= limit_) continue;
      const auto close = [&](const Draft& body) {
        const bool is_twice_open = opening.cost >= kCostOfOpenEnd && std::ranges::any_of(body.shapes, &Shape::is_open);
        if (is_twice_open) return;
        Draft longer{.shapes = draft.shapes, .cost = body.cost, .values = body.values, .counts = draft.counts};
        longer.shapes.push_back(opening.repeat);
        longer.shapes.back().body = body.shapes;
        go_on(longer);
      };
      const Cursors rounds = some_rounds(opening.repeat, cursors);
      if (rounds.empty() || !spend_on_lines(rounds)) continue;
      for (const Draft& body : with_repeated_line(inside, rounds)) close(body);
      if (depth == kDeepest) continue;
      extend(inside, first_rounds(rounds), depth + 1, [&](const Draft& body, const Cursors&) {
        if (body.shapes.size() > 1) close(body);
      });
    }
  }

  [[nodiscard]] std::vector<Opening> openings(const Draft& draft, const Cursors& cursors, int depth) const {
    std::vector<Opening> all;
    std::vector<Size> sizes = sizes_from(draft.counts);
    append(sizes, constant_sizes(cursors));
    for (const Size& size : sizes) {
      const auto has_room = [&](const Cursor& at) {
        return size.at(at) >= 0 && std::cmp_less_equal(size.at(at), at.lines_left() + 1);
      };
      if (std::ranges::all_of(cursors, has_room)) all.push_back({.repeat = {.rounds = size}, .cost = 1 + size.cost});
    }
    if (!sentinel_.empty() && depth == 0) all.push_back({.repeat = {.sentinel = sentinel_}, .cost = 3});
    if (depth == 0) all.push_back({.cost = kCostOfOpenEnd});
    return all;
  }

  /// Of a square grid, or of all lines that are left.
  static std::vector<Size> constant_sizes(const Cursors& cursors) {
    constexpr int64_t kSmallest = 3;
    const auto side_of_square = [](const Cursor& at) {
      return at.line().size() == 1 ? at.line().front().text.size() : at.line().size();
    };
    const auto is_word = [](const Cursor& at) { return at.line().size() == 1 && at.line().front().is_word(); };
    std::vector<Size> sizes;
    const auto add_if_constant = [&](const auto& measure, int cost) {
      const size_t first = std::invoke(measure, cursors.front());
      if (first >= kSmallest && std::ranges::count(cursors, first, measure) == std::ssize(cursors))
        sizes.push_back({.constant = static_cast<int64_t>(first), .cost = cost});
    };
    add_if_constant(side_of_square, std::ranges::any_of(cursors, is_word) ? 0 : 3);
    add_if_constant(&Cursor::lines_left, 4);
    return sizes;
  }

  /// Where rounds would start if each had one line: the first, some of the others, and one for each keyword.
  Cursors some_rounds(const Shape& repeat, const Cursors& cursors) {
    constexpr int64_t kFromEachTest = 24;
    Cursors rounds;
    std::set<std::string_view> keywords;
    for (Cursor at : cursors) {
      int64_t count = repeat.rounds ? repeat.rounds->at(at) : static_cast<int64_t>(at.lines_left());
      for (; !repeat.rounds && count > 0 && (*at.lines)[at.at + static_cast<size_t>(count) - 1].empty();) --count;
      if (!repeat.sentinel.empty()) --count;
      work_ -= count;
      for (int64_t round = 1; round <= count; ++round, ++at.at) {
        const bool has_new_keyword =
            keywords.size() <= kMostKeywords && !at.line().empty() && keywords.insert(at.line().front().text).second;
        at.known[kRound] = round;
        if (has_new_keyword || (round - 1) % (1 + (count / kFromEachTest)) == 0) rounds.push_back(at);
      }
    }
    return rounds;
  }

  static Cursors first_rounds(Cursors rounds) {
    std::erase_if(rounds, [](const Cursor& at) { return at.known[kRound] > 1; });
    return rounds;
  }

  bool move_past(const Shape& shape, Cursors& cursors) {
    return std::ranges::all_of(cursors, [&](Cursor& cursor) {
      const size_t start = cursor.at;
      const bool fits = pass(shape, cursor);
      work_ -= static_cast<int64_t>(cursor.at - start);
      return fits;
    });
  }

  /// Returns whether there is work left to spend.
  bool spend_on_lines(const Cursors& cursors) {
    work_ -= 2000 + (20 * std::ssize(cursors));
    return work_ > 0;
  }

  Cursors starts_;
  Strings sentinel_;
  int limit_ = 0;
  int64_t work_ = 100'000'000;  ///< In lines passed over; about a second.
  std::vector<Draft> found_;
};

size_t tokens_in(const TestLines& lines) {
  size_t count = 0;
  for (const TestLine& line : lines) count += line.size();
  return count;
}

/// Whether the tests that have more in this place of their first line are also the longer ones.
bool grows_with_tests(const std::vector<TestLines>& tests, size_t column) {
  constexpr int kFewestPairs = 3;
  std::vector<std::pair<int64_t, size_t>> seen;
  for (const TestLines& lines : tests) {
    const size_t tokens = tokens_in(lines);
    if (lines.empty() || column >= lines.front().size()) return false;
    const int64_t count = lines.front()[column].count;
    if (count < 0 || std::cmp_greater(count, tokens)) return false;
    seen.emplace_back(count, tokens);
  }
  int agreeing = 0;
  int differing = 0;
  for (const auto& [count, tokens] : seen)
    for (const auto& [other_count, other_tokens] : seen)
      if (count < other_count) ++(tokens < other_tokens ? agreeing : differing);
  return agreeing >= kFewestPairs && agreeing >= 3 * differing;
}

/// An open end may hide a count that was not understood.
void require_counts_to_be_used(const std::vector<TestLines>& tests, const std::vector<Shape>& shapes) {
  constexpr size_t kColumnsLookedAt = 4;
  if (std::ranges::none_of(shapes, &Shape::is_open)) return;
  bool seems_to_count = false;
  // The values of the first line have the first numbers.
  for (size_t column = 0; column < kColumnsLookedAt; ++column) {
    if (std::ranges::any_of(shapes, [&](const Shape& shape) { return shape.is_sized_by(column); })) return;
    seems_to_count = seems_to_count || grows_with_tests(tests, column);
  }
  if (seems_to_count)
    throw Unlearnable{"a number on the first line seems to count something, and it is not clear what"};
}

/// Such as sentences. A first line of fixed width would be a heading, which means that there is more to them.
bool are_independent_lines(const std::vector<TestLines>& tests) {
  std::set<size_t> first_widths;
  for (const TestLines& lines : tests)
    if (!lines.empty()) first_widths.insert(lines.front().size());
  return first_widths.size() > 2;
}

}  // namespace

std::vector<FoundLayout> layouts_of(const Strings& inputs) {
  std::vector<TestLines> tests;
  tests.reserve(inputs.size());
  for (const std::string& input : inputs) tests.push_back(test_lines(input));
  std::vector<Draft> drafts = LayoutSearch{tests}.cheapest();
  if (drafts.empty() && are_independent_lines(tests))
    drafts.push_back({.shapes = {{.body = {{.slots = {{.is_list = true}}}}}}});
  if (drafts.empty()) throw Unlearnable{"the tests' lines follow no layout that could be found"};
  require_counts_to_be_used(tests, drafts.front().shapes);

  std::vector<FoundLayout> layouts;
  layouts.reserve(drafts.size());
  for (const Draft& draft : drafts) layouts.push_back({.text = layout_text(draft.shapes), .cost = draft.cost});
  return layouts;
}

}  // namespace judge::inputs
