#include "judge/inputs/line_shapes.hpp"

#include <map>
#include <ranges>

namespace judge::inputs {
namespace {

/// More on one line are taken for a list.
constexpr size_t kMostSingleValues = 8;

/// Builds up a line's slots, from a column on.
class LineDraft {
 public:
  LineDraft(Draft draft, const Cursors& lines, size_t column)
      : draft_{std::move(draft)}, lines_{lines}, column_{column} {}

  void add_singles(size_t count) {
    for (size_t i = 0; i < count; ++i) {
      const auto could_count = [&](const Cursor& at) { return at.line()[column_].count >= 0; };
      if (std::ranges::all_of(lines_, could_count)) draft_.counts.push_back(draft_.values);
      add({});
      ++column_;
    }
  }

  void add_list(const std::optional<Size>& size, size_t singles_after) {
    add({.is_list = true, .size = size});
    draft_.cost += size ? 1 + size->cost : kCostOfOpenEnd;
    if (singles_after == 0) return;
    add({});
    slots_.back().is_word = lines_.front().line().back().is_word();
  }

  void add_cost(int cost) { draft_.cost += cost; }

  [[nodiscard]] const std::vector<size_t>& counts() const { return draft_.counts; }

  /// Whether that size would be the length of the list in each line.
  [[nodiscard]] bool has_list_of(const Size& size, size_t singles_after) const {
    return std::ranges::all_of(lines_, [&](Cursor at) {
      for (size_t i = 0; i < slots_.size(); ++i)
        at.known[slots_[i].value] = at.line()[column_ - slots_.size() + i].count;
      return std::cmp_equal(size.at(at), at.line().size() - column_ - singles_after);
    });
  }

  void finish(std::vector<Draft>& drafts) && {
    if (draft_.values > kRound) return;
    draft_.shapes.push_back({.slots = std::move(slots_)});
    ++draft_.cost;
    drafts.push_back(std::move(draft_));
  }

 private:
  void add(Slot slot) {
    slot.value = std::min(draft_.values++, kRound);
    slot.is_word = std::ranges::any_of(
        lines_, [&](const Cursor& at) { return column_ < at.line().size() && at.line()[column_].is_word(); });
    slots_.push_back(slot);
  }

  Draft draft_;
  const Cursors& lines_;
  size_t column_;
  std::vector<Slot> slots_;
};

size_t width_of(const Cursor& at) { return at.line().size(); }

void add_sized_lists(const Draft& draft, const Cursors& lines, size_t column, std::vector<Draft>& drafts) {
  constexpr size_t kMostBefore = 3;
  constexpr size_t kMostLists = 3;
  const size_t narrowest = width_of(std::ranges::min(lines, {}, width_of)) - column;
  std::vector<Draft> lists;
  for (size_t before = 0; before <= std::min(kMostBefore, narrowest) && draft.values + before < kRound; ++before) {
    LineDraft start{draft, lines, column};
    start.add_singles(before);
    for (const Size& size : sizes_from(start.counts()))
      for (size_t after = 0; after <= std::min<size_t>(1, narrowest - before); ++after) {
        if (!start.has_list_of(size, after)) continue;
        LineDraft line = start;
        line.add_list(size, after);
        line.add_cost(static_cast<int>(after));  // `a[n] x` is likelier than `a[n + 1]`, but less so than `a[m]`.
        std::move(line).finish(lists);
      }
  }
  std::ranges::stable_sort(lists, {}, &Draft::cost);
  lists.resize(std::min(lists.size(), kMostLists));
  append(drafts, lists);
}

/// A word before numbers, or a number before words.
bool has_heading(const Cursors& lines, size_t column) {
  const bool is_word = lines.front().line()[column].is_word();
  return std::ranges::all_of(lines, [&](const Cursor& at) {
    return at.line()[column].is_word() == is_word &&
           (width_of(at) == column + 1 || at.line().back().is_word() != is_word);
  });
}

std::vector<Draft> with_rest_of_line(const Draft& draft, const Cursors& lines, size_t column) {
  const size_t narrowest = width_of(std::ranges::min(lines, {}, width_of)) - column;
  const size_t widest = width_of(std::ranges::max(lines, {}, width_of)) - column;
  std::vector<Draft> drafts;
  LineDraft line{draft, lines, column};
  if (widest > 0) add_sized_lists(draft, lines, column, drafts);
  if (narrowest == widest && widest <= kMostSingleValues) {
    line.add_singles(widest);
    // In a lone sample, `3` and then three numbers are a list.
    if (widest > 1 && !drafts.empty() && drafts.front().cost <= draft.cost + 2) line.add_cost(2);
  } else if (narrowest == widest) {
    line.add_list(Size{.constant = static_cast<int64_t>(widest), .cost = 1}, 0);
  } else if (drafts.empty()) {
    const auto ends_alike = [&](const Cursor& at) { return at.line().back().text == lines.front().line().back().text; };
    const auto is_name_and_number = [&](const Cursor& at) {
      return at.line()[width_of(at) - 2].is_word() && !at.line().back().is_word();
    };
    const bool ends_in_number = narrowest > 1 && std::ranges::all_of(lines, is_name_and_number);
    const size_t headings = narrowest > 0 && !ends_in_number && has_heading(lines, column) ? 1 : 0;
    line.add_singles(headings);
    line.add_list(std::nullopt,
                  ends_in_number || (narrowest > headings && std::ranges::all_of(lines, ends_alike)) ? 1 : 0);
  } else {
    return drafts;
  }
  std::move(line).finish(drafts);
  std::ranges::stable_sort(drafts, {}, &Draft::cost);
  return drafts;
}

/// As in old contests, which break a long list after ten or twenty values.
void add_wrapped_lists(const Draft& draft, const Cursors& lines, std::vector<Draft>& drafts) {
  constexpr int64_t kNarrowest = 4;
  const auto widest = static_cast<int64_t>(width_of(std::ranges::max(lines, {}, width_of)));
  if (widest < kNarrowest || draft.values >= kRound) return;
  for (const Size& size : sizes_from(draft.counts)) {
    const auto starts_it = [&](const Cursor& at) {
      return std::cmp_equal(width_of(at), std::min(size.at(at), widest));
    };
    const auto goes_on = [&](const Cursor& at) { return size.at(at) > widest; };
    if (!std::ranges::all_of(lines, starts_it) || std::ranges::none_of(lines, goes_on)) continue;
    LineDraft line{draft, lines, 0};
    line.add_list(size, 0);
    line.add_cost(2);
    std::move(line).finish(drafts);
    drafts.back().shapes.back().per_line = widest;
  }
}

using LinesByKeyword = std::map<std::string_view, Cursors>;

std::optional<Draft> with_branches(Draft draft, const LinesByKeyword& kinds) {
  const std::vector<size_t> counts = draft.counts;
  const int cost = draft.cost;
  Shape line{.slots = {{.value = draft.values++}}};
  for (const auto& [keyword, lines] : kinds) {
    std::vector<Draft> rests = with_rest_of_line(draft, lines, 1);
    if (rests.empty() || rests.front().shapes.back().is_open()) return {};
    line.branches.emplace_back(keyword, rests.front().shapes.back().slots);
    draft.values = rests.front().values;
  }
  draft.shapes.push_back(std::move(line));
  draft.cost = cost + 2;
  return draft;
}

/// Lines of one width are of several kinds if what follows the keywords is plainly different, as with `1 l r` and
/// `2 place value`.
bool differ_by_keyword(const LinesByKeyword& kinds) {
  constexpr size_t kFewestLines = 10;
  constexpr size_t kMostKinds = 4;
  constexpr size_t kDigitsApart = 3;
  const auto all_kinds = kinds | std::views::values;
  if (kinds.size() > kMostKinds ||
      std::ranges::any_of(all_kinds, [](const Cursors& lines) { return lines.size() < kFewestLines; }))
    return false;
  for (size_t column = 1; column < width_of(all_kinds.front().front()); ++column) {
    std::vector<size_t> lengths;
    std::vector<int> traits;
    for (const Cursors& lines : all_kinds) {
      const auto length = [&](const Cursor& at) { return at.line()[column].text.size(); };
      const auto is_word = [&](const Cursor& at) { return at.line()[column].is_word(); };
      const auto ascends = [&](const Cursor& at) {
        return column > 1 && at.line()[column - 1].count <= at.line()[column].count;
      };
      lengths.push_back(length(std::ranges::max(lines, {}, length)));
      traits.push_back((std::ranges::any_of(lines, is_word) ? 2 : 0) + (std::ranges::all_of(lines, ascends) ? 1 : 0));
    }
    if (std::ranges::max(lengths) - std::ranges::min(lengths) >= kDigitsApart ||
        std::ranges::max(traits) != std::ranges::min(traits))
      return true;
  }
  return false;
}

}  // namespace

std::vector<Draft> with_line(const Draft& draft, const Cursors& lines) {
  std::vector<Draft> drafts = with_rest_of_line(draft, lines, 0);
  add_wrapped_lists(draft, lines, drafts);
  return drafts;
}

std::vector<Draft> with_repeated_line(Draft draft, const Cursors& lines) {
  draft.counts.push_back(kRound);
  std::vector<Draft> plain = with_rest_of_line(draft, lines, 0);
  if (plain.empty() || draft.values >= kRound) return plain;
  LinesByKeyword kinds;
  for (const Cursor& at : lines) {
    if (at.line().empty()) return plain;
    kinds[at.line().front().text].push_back(at);
    if (kinds.size() > kMostKeywords) return plain;
  }
  const Shape& best = plain.front().shapes.back();
  const bool has_one_width = std::ranges::none_of(best.slots, &Slot::is_list);
  const size_t fewest_lines = lines.front().line().front().is_word() ? kinds.size() + 1 : 2 * kinds.size();
  const bool keywords_recur = kinds.size() > 1 && lines.size() >= fewest_lines;
  if (!keywords_recur || !(best.is_open() || (has_one_width && differ_by_keyword(kinds)))) return plain;
  if (auto branching = with_branches(std::move(draft), kinds)) return {std::move(*branching)};
  return plain;
}

}  // namespace judge::inputs
