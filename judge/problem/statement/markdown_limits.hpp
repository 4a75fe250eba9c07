#pragma once

#include <string>

namespace judge {

/// The Markdown library takes time or memory by the square of some things. This names the one of which a text has too
/// much, such as "its tables have too many cells", and is empty if there is none.
std::string excess_in_markdown(const std::string& markdown);

}  // namespace judge
