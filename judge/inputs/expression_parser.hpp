#pragma once

#include "judge/inputs/format.hpp"

namespace judge::inputs {

/// Of the format's variables. Throws an InputError.
Expression parse_expression(const Format& format, std::string_view text);

/// Also refuses an expression that says neither yes nor no.
Fact parse_fact(const Format& format, std::string_view text);

/// A word as a constant in an expression.
std::string in_quotes(std::string_view word);

}  // namespace judge::inputs
