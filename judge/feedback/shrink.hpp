#pragma once

#include "judge/model/text.hpp"

namespace judge {

/// Smaller variants of an input of any format, the boldest first: without some lines, without some tokens, with
/// smaller numbers. Since inputs usually count their parts, each cut is also tried with an earlier number lowered to
/// match. Most will be invalid, which is for the validator to say.
Strings smaller_inputs(const std::string& input);

/// Shorter, or as long and earlier in byte order, so that shrinking always ends.
inline bool is_smaller(const std::string& a, const std::string& b) {
  return a.size() == b.size() ? a < b : a.size() < b.size();
}

}  // namespace judge
