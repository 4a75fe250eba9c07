// What LaTeX's simpler commands stand for.
#pragma once

#include <optional>
#include <string>

namespace judge {

/// The text of a command without arguments, such as `ldots`.
std::optional<std::string> latex_symbol(const std::string& command);
/// The combining character of a command such as `"`.
std::optional<std::string> latex_accent(const std::string& command);
/// For a command that only concerns paper, how many of its arguments are to be dropped with it.
std::optional<int> latex_layout_arguments(const std::string& command);
/// The heading that one of Polygon's commands such as `InputFile` stands for.
std::optional<std::string> polygon_heading(const std::string& command, const std::string& language);

}  // namespace judge
