#include "judge/service/names.hpp"

#include <fmt/core.h>

#include "judge/files/encoding.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/text.hpp"
#include "judge/model/unicode.hpp"

namespace judge {

bool is_valid_name(std::string_view name) {
  const std::string clean = clean_name(trim(name));
  return !clean.empty() && clean.size() <= kMaxNameLength && printable(clean) == clean;
}

std::string checked_name(std::string_view what, std::string_view name) {
  std::string clean = clean_name(trim(name));
  if (!is_valid_name(clean))
    throw InputError{fmt::format("the {} `{}` must have 1 to {} bytes, and no control characters", what,
                                 shorten(clean, 60), kMaxNameLength)};
  return clean;
}

}  // namespace judge
