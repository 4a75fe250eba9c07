#pragma once

#include <stdexcept>

#include "judge/model/text.hpp"

namespace judge::inputs {

/// Says why no format can be learnt with confidence.
struct Unlearnable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct FoundLayout {
  std::string text;
  int cost = 0;
};

/// The simplest layouts that all these inputs have, the simplest first. Give the small inputs first, since they refute
/// a guess soonest. Throws Unlearnable.
std::vector<FoundLayout> layouts_of(const Strings& inputs);

}  // namespace judge::inputs
