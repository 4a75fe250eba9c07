#pragma once

#include "judge/inputs/format.hpp"

namespace judge::inputs {

/// In place of a format, it says that no inputs are to be made.
inline constexpr std::string_view kNoFormat = "none";

/// Throws an InputError that quotes the line at fault.
Format parse_format(std::string_view notation);

/// Only what stands before `where`. Its variables may take any value.
Format parse_layout(std::string_view notation);

/// Reads what follows `NAME in`, into that variable. A bound that is not constant adds a fact.
void set_domain(Format& format, VariableId variable, std::string_view text);

/// Letters as a domain lists them: `[a-z_]`.
std::string in_brackets(std::string letters);

}  // namespace judge::inputs
