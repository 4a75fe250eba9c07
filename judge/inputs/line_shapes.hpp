#pragma once

#include "judge/inputs/shapes.hpp"

namespace judge::inputs {

/// The beginning of a layout.
struct Draft {
  std::vector<Shape> shapes;
  int cost = 0;                ///< Of two layouts that fit, the cheaper is the likelier.
  size_t values = 0;           ///< How many it has numbered.
  std::vector<size_t> counts;  ///< Those that could give the size of what comes next.
};

/// For what nothing announces. It fits nearly anything, so it is the last resort.
inline constexpr int kCostOfOpenEnd = 12;

/// The draft with one more line, in each way that fits all the lines that the cursors are at.
std::vector<Draft> with_line(const Draft& draft, const Cursors& lines);

/// The same for the rounds of a repeat, whose lines may be of several kinds.
std::vector<Draft> with_repeated_line(Draft draft, const Cursors& lines);

inline constexpr size_t kMostKeywords = 12;

}  // namespace judge::inputs
