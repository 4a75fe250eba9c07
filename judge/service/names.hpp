// The names that people give to users, batches, assignments and workers.
#pragma once

#include <string>
#include <string_view>

namespace judge {

inline constexpr size_t kMaxNameLength = 200;

bool is_valid_name(std::string_view name);
/// Refuses a name that is empty, too long, or has control characters. Returns it as composed UTF-8.
std::string checked_name(std::string_view what, std::string_view name);
inline std::string checked_unless_empty(std::string_view what, std::string_view name) {
  return name.empty() ? "" : checked_name(what, name);
}

}  // namespace judge
