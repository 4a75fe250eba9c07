// A function that a solution does not even declare stops the tests from compiling. So that it costs only the cases
// that use it, the bodies that have errors are replaced with a call that reports those errors.
#pragma once

#include "judge/language/language.hpp"

namespace judge {

/// It takes more rounds only if each case has a template of its own that fails.
inline constexpr int kMostBlankingRounds = 12;

struct Blanked {
  bool has_changed = false;
  bool any_is_left = false;  ///< Some body is still as the teacher wrote it.
};

/// Replaces the body of each function in `tests` that the compiler's output blames. No line moves.
Blanked blank_faulty_bodies(Files& tests, const std::string& output, Syntax syntax);

}  // namespace judge
