// The public spelling of enumerations. Each has a `names_of` overload that lists its names in the order of its values.
#pragma once

#include <optional>
#include <string_view>

#include "judge/model/text.hpp"

namespace judge {

template <class E>
concept Named = requires(E value) { names_of(value); };

template <Named E>
std::string name_of(E value) {
  return names_of(value).at(static_cast<size_t>(value));
}

template <Named E>
Strings all_names() {
  const auto names = names_of(E{});
  return {names.begin(), names.end()};
}

/// Ignores case.
template <Named E>
std::optional<E> parse_name(std::string_view text) {
  const auto names = names_of(E{});
  for (size_t i = 0; i < names.size(); ++i)
    if (lower(names[i]) == lower(text)) return static_cast<E>(i);
  return {};
}

}  // namespace judge
