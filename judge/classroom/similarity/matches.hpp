// How much is shown of the code that two programs share.
#pragma once

#include "judge/model/similarity.hpp"

namespace judge {

/// The lines of a match, as clean text.
struct Excerpt {
  std::string file;
  int from = 0;
  Strings lines;
};

struct Excerpts {
  std::vector<std::pair<Excerpt, Excerpt>> sides;
  bool cut = false;  ///< The pair shares more than this.
};

/// Up to 400 lines and 16 KB of each side, however large the programs are. A long line is shortened.
Excerpts excerpts_of(const SimilarPair& pair, const Files& first, const Files& second);

}  // namespace judge
