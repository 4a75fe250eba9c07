#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace judge {

std::string to_base64(std::string_view bytes);
/// Allows white space and missing padding.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace judge
