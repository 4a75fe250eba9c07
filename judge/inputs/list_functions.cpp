#include <array>
#include <map>
#include <numeric>

#include "judge/inputs/functions.hpp"

namespace judge::inputs {
namespace {

bool has_no_repeats(auto items) {
  std::ranges::sort(items);
  return std::ranges::adjacent_find(items) == items.end();
}

Number size(const Arguments& call) { return static_cast<Number>(call.lists[0].size()); }
Number sum(const Arguments& call) { return std::accumulate(call.lists[0].begin(), call.lists[0].end(), Number{0}); }
Number smallest(const Arguments& call) { return call.lists[0].empty() ? kUnknown : std::ranges::min(call.lists[0]); }
Number largest(const Arguments& call) { return call.lists[0].empty() ? kUnknown : std::ranges::max(call.lists[0]); }
Number first(const Arguments& call) { return call.lists[0].empty() ? kUnknown : call.lists[0].front(); }
Number last(const Arguments& call) { return call.lists[0].empty() ? kUnknown : call.lists[0].back(); }

Number distinct(const Arguments& call) { return has_no_repeats(call.lists[0]); }

/// The lists go in twos, and each two give pairs.
Number distinct_pairs(const Arguments& call) {
  std::vector<std::pair<Number, Number>> pairs;
  for (size_t list = 0; list < call.lists.size(); list += 2)
    for (size_t i = 0; i < std::min(call.lists[list].size(), call.lists[list + 1].size()); ++i)
      pairs.emplace_back(call.lists[list][i], call.lists[list + 1][i]);
  return has_no_repeats(std::move(pairs));
}

Number disjoint(const Arguments& call) {
  Numbers both = call.lists[0];
  append(both, call.lists[1]);
  return has_no_repeats(std::move(both));
}

Number permutation(const Arguments& call) {
  const Number from = call.numbers[0];
  const Number to = call.numbers[1];
  const bool is_in_range =
      std::ranges::all_of(call.lists[0], [&](Number value) { return value >= from && value <= to; });
  return is_in_range && has_no_repeats(call.lists[0]) && (!call.is_whole || size(call) == to - from + 1);
}

Number among(const Arguments& call) {
  Numbers offered = call.lists[1];
  std::ranges::sort(offered);
  return std::ranges::all_of(call.lists[0], [&](Number value) { return std::ranges::binary_search(offered, value); });
}

Number single_max(const Arguments& call) { return std::ranges::count(call.lists[0], largest(call)) <= 1; }
Number single_min(const Arguments& call) { return std::ranges::count(call.lists[0], smallest(call)) <= 1; }

std::map<Number, Number> times_by_value(const Numbers& list) {
  std::map<Number, Number> times;
  for (const Number value : list) ++times[value];
  return times;
}

/// How often each value stands in it, as a list of its own.
Arguments frequencies(const Arguments& call) {
  Arguments counts{.lists = {{}}};
  for (const auto& [value, times] : times_by_value(call.lists[0])) counts.lists[0].push_back(times);
  return counts;
}

Number single_mode(const Arguments& call) { return single_max(frequencies(call)); }
Number most_times(const Arguments& call) { return largest(frequencies(call)); }
Number loners(const Arguments& call) { return static_cast<Number>(std::ranges::count(frequencies(call).lists[0], 1)); }

Number pairs_adding_to(const Arguments& call) {
  const std::map<Number, Number> times = times_by_value(call.lists[0]);
  Number ordered_pairs = 0;
  for (const auto& [value, count] : times)
    if (const auto other = times.find(call.numbers[0] - value); other != times.end())
      ordered_pairs += count * (other->first == value ? count - 1 : other->second);
  return ordered_pairs / 2;
}

Number rotated(const Arguments& call) {
  const Numbers& list = call.lists[0];
  int falls = 0;
  for (size_t i = 0; i < list.size(); ++i) falls += list[i] > list[(i + 1) % list.size()] ? 1 : 0;
  return falls <= 1;
}

Number peaked(const Arguments& call) {
  const Numbers& list = call.lists[0];
  const auto past_peak = std::ranges::is_sorted_until(list);
  return std::is_sorted(past_peak, list.end(), std::greater{});
}

Number never_ahead(const Arguments& call) {
  int64_t lead = 0;
  for (const Number value : call.lists[0]) {
    if (value == call.numbers[0]) ++lead;
    if (value == call.numbers[1]) --lead;
    if (lead > 0) return 0;
  }
  return 1;
}

Number all_distinct(const Arguments& call) {
  Numbers cells;
  for (const Numbers& row : call.lists) append(cells, row);
  return has_no_repeats(std::move(cells));
}

Number symmetric(const Arguments& call) {
  const std::vector<Numbers>& rows = call.lists;
  for (size_t row = 0; row < rows.size(); ++row) {
    if (call.is_whole && rows[row].size() != rows.size()) return 0;
    for (size_t column = 0; column < std::min(row, rows[row].size()); ++column)
      if (rows[column].size() <= row || rows[column][row] != rows[row][column]) return 0;
  }
  return 1;
}

/// Whether the cells for which `is_meant(row, column)` holds have the wanted value, and if `only`, no others do.
bool cells_are(const Arguments& call, const auto& is_meant, bool only = false) {
  for (size_t row = 0; row < call.lists.size(); ++row)
    for (size_t column = 0; column < call.lists[row].size(); ++column) {
      const bool has_value = call.lists[row][column] == call.numbers[0];
      if (is_meant(row, column) ? !has_value : (only && has_value)) return false;
    }
  return true;
}

Number diagonal(const Arguments& call) { return cells_are(call, std::equal_to{}); }
Number only_diagonal(const Arguments& call) { return cells_are(call, std::equal_to{}, /*only=*/true); }

Number border(const Arguments& call) {
  return cells_are(call, [&](size_t row, size_t column) {
    return row == 0 || column == 0 || row + 1 == call.lists.size() || column + 1 == call.lists[row].size();
  });
}

Number top_left(const Arguments& call) {
  return cells_are(call, [](size_t row, size_t column) { return row == 0 && column == 0; });
}

Number bottom_right(const Arguments& call) {
  return cells_are(call, [&](size_t row, size_t column) {
    return call.is_whole && row + 1 == call.lists.size() && column + 1 == call.lists[row].size();
  });
}

}  // namespace

std::span<const Function> list_functions() {
  constexpr bool kEarly = true;
  static constexpr std::array kAll{
      Function{"size", "l", size},
      Function{"sum", "l", sum},
      Function{"min", "l", smallest},
      Function{"max", "l", largest},
      Function{"first", "l", first},
      Function{"last", "l", last},
      Function{"distinct", "l", distinct, kEarly},
      Function{"distinct", "ll", distinct_pairs, kEarly},
      Function{.name = "disjoint", .takes = "ll", .compute = disjoint, .refutes_early = true, .pairs_lists = false},
      Function{
          .name = "disjoint", .takes = "llll", .compute = distinct_pairs, .refutes_early = true, .pairs_lists = false},
      Function{"permutation", "lnn", permutation, kEarly},
      Function{.name = "among", .takes = "ll", .compute = among, .refutes_early = true, .pairs_lists = false},
      Function{"single_max", "l", single_max},
      Function{"single_min", "l", single_min},
      Function{"single_mode", "l", single_mode},
      Function{"most_times", "l", most_times},
      Function{"loners", "l", loners},
      Function{"pairs_adding_to", "ln", pairs_adding_to},
      Function{"rotated", "l", rotated},
      Function{"peaked", "l", peaked, kEarly},
      Function{"never_ahead", "lnn", never_ahead, kEarly},
      Function{"all_distinct", "g", all_distinct, kEarly},
      Function{"symmetric", "g", symmetric, kEarly},
      Function{"diagonal", "gn", diagonal, kEarly},
      Function{"only_diagonal", "gn", only_diagonal, kEarly},
      Function{"border", "gn", border},
      Function{"top_left", "gn", top_left, kEarly},
      Function{"bottom_right", "gn", bottom_right}};
  return kAll;
}

}  // namespace judge::inputs
