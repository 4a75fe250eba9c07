#pragma once

#include <functional>

#include "judge/inputs/values.hpp"

namespace judge::inputs {

/// Returns true to hear of no more.
using OnVariant = std::function<bool(const std::string&)>;

/// Offers smaller variants of an input, the boldest first: with fewer members and the counts and indices to match, with
/// shorter words, with smaller numbers. Some will break the format. Returns whether one was taken.
bool offer_smaller(const Values& values, const OnVariant& take);

}  // namespace judge::inputs
