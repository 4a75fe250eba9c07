#pragma once

#include <fmt/core.h>

#include <map>
#include <set>
#include <string>

namespace judge {

/// Hands out ids that nobody has.
class FreeIds {
 public:
  void reserve(const std::string& id) { used_.insert(id); }
  [[nodiscard]] bool is_free(const std::string& id) const { return !used_.contains(id); }

  /// `wanted`, or else `wanted (2)`, `wanted (3)` and so on.
  std::string take(const std::string& wanted) {
    std::string id = wanted;
    int& clashes = clashes_[wanted];
    while (!is_free(id)) {
      ++clashes;
      id = fmt::format("{} ({})", wanted, clashes + 1);
    }
    reserve(id);
    return id;
  }

 private:
  std::set<std::string> used_;
  std::map<std::string, int> clashes_;  ///< By wanted id, so that no number is tried twice.
};

}  // namespace judge
