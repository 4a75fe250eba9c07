#pragma once

#include "judge/inputs/values.hpp"

namespace judge::inputs {

/// Some members in a row, counted from 0 within their list.
struct Stretch {
  size_t start = 0, length = 0;
};

/// What becomes of the numbers that name the things that a count counts.
enum class Renumbering : uint8_t {
  None,
  Drop,   ///< A member that names a thing that is gone goes too.
  Merge,  ///< It names the thing before, and goes only if it would then join that to itself.
};

/// The text with one value of `count` lowered by the stretch's length, and that stretch gone from all that it counts.
std::string with_count_lowered(Values values, VariableId count, size_t index, Stretch gone, Renumbering renumbering);

/// The variables that facts keep at or below this one, and that so may be indices.
std::vector<VariableId> indices_into(const Format& format, VariableId count);

}  // namespace judge::inputs
