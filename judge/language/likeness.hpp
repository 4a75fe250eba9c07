// Whether a text without a file's name is in the language that was chosen for it.
#pragma once

#include <optional>

#include "judge/language/language.hpp"

namespace judge {

/// The family, such as `python`, of which the source has more signs than of the chosen language. It is a guess: good
/// for a question, and never for a verdict.
std::optional<std::string> likelier_family(std::string_view source, const Language& chosen);

}  // namespace judge
