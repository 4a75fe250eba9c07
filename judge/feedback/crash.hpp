#pragma once

#include "judge/language/layout.hpp"
#include "judge/model/feedback.hpp"

namespace judge {

/// Reads a sanitizer's report or a traceback. The program itself may have written any of it, so for a run on a
/// `hidden` input only the kind and the line are taken over, and the message is one of a few fixed ones.
std::optional<Crash> read_crash(const std::string& errors, Syntax syntax, const Layout& layout, bool hidden);

/// Of Python's chained exceptions, the last ended the program. All of `errors` if they have no traceback.
std::string from_last_traceback(const std::string& errors);

}  // namespace judge
