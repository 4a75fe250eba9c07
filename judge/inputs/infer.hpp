#pragma once

#include <functional>

#include "judge/inputs/layout_search.hpp"

namespace judge::inputs {

/// Learnt formats are cached, so change this with the notation or the guesses.
inline constexpr std::string_view kLearnerVersion = "1";

/// A problem's different inputs, the smallest first. They are read one at a time, and more than once.
struct Corpus {
  size_t size = 0;
  std::function<std::string(size_t)> read;
};

/// How far a format goes beyond the inputs that it is learnt from.
enum class Reach : uint8_t {
  LikeTests,    ///< It has every guess that they all bear out, but for those that no small input would break anyway.
  WiderRanges,  ///< Numbers and lengths reach from 1 to 10 at least. Only bounds, and what lists and graphs are, stay.
  FewFacts,     ///< The same, and lists need not be sorted or distinct.
};

/// A format, in the notation, that all the inputs have, and that small inputs can be made from. Throws Unlearnable.
std::string infer_format(const Corpus& corpus, Reach reach = Reach::LikeTests);

}  // namespace judge::inputs
