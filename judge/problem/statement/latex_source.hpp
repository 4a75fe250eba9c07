#pragma once

#include <functional>
#include <optional>
#include <string>

namespace judge {

/// The text of a file that LaTeX names; nothing if it may not or cannot be read.
using LatexReader = std::function<std::optional<std::string>(const std::string& name)>;

/// LaTeX without comments, with other files brought in, with its own macros expanded and its conditions decided. A
/// macro that never ends is left unexpanded from some point on.
std::string flattened_latex(const std::string& latex, const LatexReader& read);

}  // namespace judge
