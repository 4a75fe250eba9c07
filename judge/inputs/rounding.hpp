// Right programs can disagree where arithmetic with decimals rounds. Problems keep their tests away from such places,
// and so must made inputs.
#pragma once

#include "judge/inputs/values.hpp"

namespace judge::inputs {

/// Whether two outputs differ only in the last decimal of some numbers, by one.
bool differ_only_by_rounding(std::string_view a, std::string_view b);

/// The input with its measurements moved up and down by a hair. None if it has no numbers with many decimals: prices
/// and marks are exact, and a test on the very boundary is meant.
Strings nudged_inputs(const Values& values);

/// Whether two answers have the same words and whole numbers.
bool are_same_but_for_decimals(std::string_view a, std::string_view b);

}  // namespace judge::inputs
