// Small helpers for vectors and lists of names.
#pragma once

#include "judge/model/text.hpp"

namespace judge {

/// The index of an element, from a pointer into that very vector.
template <class T>
size_t index_in(const std::vector<T>& all, const T* element) {
  return static_cast<size_t>(element - all.data());
}

/// "a, b, c and 4 more".
inline std::string join_first(size_t most, Strings items) {
  if (items.size() <= most) return join(items, ", ");
  const size_t rest = items.size() - most;
  items.resize(most);
  return join(items, ", ") + " and " + std::to_string(rest) + " more";
}

/// What all the names start with, through its last separator: `hw1-` for `hw1-ann` and `hw1-ada`. Empty if there is no
/// separator in it.
inline std::string shared_prefix(const Strings& names, char separator) {
  if (names.empty()) return "";
  std::string common = names.front();
  for (const std::string& name : names) common.erase(std::ranges::mismatch(common, name).in1, common.end());
  const size_t last = common.rfind(separator);
  return last == std::string::npos ? "" : common.substr(0, last + 1);
}

}  // namespace judge
