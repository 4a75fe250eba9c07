#pragma once

#include "judge/inputs/values.hpp"

namespace judge::inputs {

struct Generated {
  std::optional<Values> values;  ///< Nothing if no input turned up soon.
  int64_t draws = 0;             ///< What it cost.
};

/// An input that has the format. Its lists have up to `size` members more than they must. The same seed gives the same
/// input.
Generated generate(const Format& format, int64_t seed, int64_t size);

}  // namespace judge::inputs
