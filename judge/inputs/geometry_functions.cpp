// Functions of lists that hold points, circles or intervals.
#include <array>

#include "judge/inputs/functions.hpp"

namespace judge::inputs {
namespace {

/// These compare every two or three members, so they look only at the start of a long list.
size_t members_looked_at(const Arguments& call) { return std::min<size_t>(call.lists[0].size(), 100); }

bool every_pair(const Arguments& call, const auto& is_fine) {
  for (size_t b = 0; b < members_looked_at(call); ++b)
    for (size_t a = 0; a < b; ++a)
      if (!is_fine(a, b)) return false;
  return true;
}

/// 1 if the way from `a` over `b` to `c` turns left, -1 if it turns right, and 0 if it is straight.
int turn(const Arguments& call, size_t a, size_t b, size_t c) {
  const Numbers& x = call.lists[0];
  const Numbers& y = call.lists[1];
  const Number area = ((x[b] - x[a]) * (y[c] - y[a])) - ((y[b] - y[a]) * (x[c] - x[a]));
  if (std::abs(area) < kRoundingError) return 0;
  return area > 0 ? 1 : -1;
}

Number no_three_in_line(const Arguments& call) {
  return every_pair(call, [&](size_t b, size_t c) {
    for (size_t a = 0; a < b; ++a)
      if (turn(call, a, b, c) == 0) return false;
    return true;
  });
}

bool turns_only(const Arguments& call, int way) {
  return every_pair(call, [&](size_t b, size_t c) {
    return b == 0 || (turn(call, 0, b, c) != -way && turn(call, b - 1, b, c) != -way);
  });
}

Number convex(const Arguments& call) { return turns_only(call, 1) || turns_only(call, -1); }

Number polygon(const Arguments& call) {
  const size_t corners = call.lists[0].size();
  return every_pair(call, [&](size_t a, size_t c) {
    const size_t b = a + 1;
    const size_t d = (c + 1) % corners;
    if (b == c || d == a) return true;
    const std::array turns{turn(call, a, b, c), turn(call, a, b, d), turn(call, c, d, a), turn(call, c, d, b)};
    if (turns != std::array{0, 0, 0, 0}) return turns[0] == turns[1] || turns[2] == turns[3];
    // The two sides lie on one line.
    const auto point = [&](size_t at) { return std::pair{call.lists[0][at], call.lists[1][at]}; };
    return std::max(point(a), point(b)) < std::min(point(c), point(d)) ||
           std::max(point(c), point(d)) < std::min(point(a), point(b));
  });
}

Number anticlockwise(const Arguments& call) {
  const Numbers& x = call.lists[0];
  const Numbers& y = call.lists[1];
  Number area = 0;
  for (size_t a = 0; a < x.size(); ++a) area += (x[a] * y[(a + 1) % x.size()]) - (y[a] * x[(a + 1) % x.size()]);
  return area > 0;
}

Number separate_intervals(const Arguments& call) {
  const Numbers& from = call.lists[0];
  const Numbers& to = call.lists[1];
  return every_pair(call, [&](size_t a, size_t b) { return to[a] < from[b] || to[b] < from[a]; });
}

Number separate_circles(const Arguments& call) {
  const auto gap = [&](size_t list, size_t a, size_t b) { return call.lists[list][a] - call.lists[list][b]; };
  return every_pair(call, [&](size_t a, size_t b) {
    return std::hypot(gap(0, a, b), gap(1, a, b)) > call.lists[2][a] + call.lists[2][b] + kRoundingError;
  });
}

}  // namespace

std::span<const Function> geometry_functions() {
  constexpr bool kEarly = true;
  static constexpr std::array kAll{Function{"no_three_in_line", "ll", no_three_in_line, kEarly},
                                   Function{"convex", "ll", convex, kEarly},
                                   Function{"polygon", "ll", polygon},
                                   Function{"anticlockwise", "ll", anticlockwise},
                                   Function{"separate_intervals", "ll", separate_intervals, kEarly},
                                   Function{"separate_circles", "lll", separate_circles, kEarly}};
  return kAll;
}

}  // namespace judge::inputs
