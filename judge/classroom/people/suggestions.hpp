#pragma once

#include <unordered_map>

#include "judge/model/account.hpp"

namespace judge {

/// Finds users whose name is only close, for a teacher to choose from.
class Suggestions {
 public:
  explicit Suggestions(const std::vector<const User*>& users);

  /// Those that have the most words in common with a name or a label, whatever its accents.
  [[nodiscard]] std::vector<const User*> like(const std::string& name) const;

 private:
  std::unordered_map<std::string, std::vector<const User*>> by_word_;
};

/// Each stretch of a label that could be an id or a name by itself. It ends at a separator, where digits end, or where
/// the script changes: `s12_Jane Doe` has `s12`, `Jane Doe` and more.
Strings parts_of_label(const std::string& label);

}  // namespace judge
