// Which problem a file is for, by its name.
#pragma once

#include <map>

#include "judge/model/text.hpp"

namespace judge {

/// The name without what Canvas adds to a file that is sent again: `main-1.cpp` is `main.cpp`.
std::string without_upload_suffix(const std::string& name);

class ProblemNames {
 public:
  explicit ProblemNames(const Strings& ids);

  /// The problems that a path could be for. A name that is a problem's outweighs one that only contains it, and a
  /// file's outweighs its folder's. With `renamed`, the first part may have Canvas's suffix.
  Strings named_by(const Strings& parts, bool renamed);

 private:
  struct Matches {
    Strings whole;   ///< The problems whose name it is.
    Strings inside;  ///< Those whose name it contains.
  };
  struct Id {
    std::string text, folded;
  };

  [[nodiscard]] Matches find_matches(const std::string& part) const;
  const Matches& matches_of(const std::string& part);
  Strings named_by_parts(const Strings& parts);

  std::vector<Id> ids_;
  std::map<std::string, Matches> cache_;  ///< By part of a path.
};

}  // namespace judge
