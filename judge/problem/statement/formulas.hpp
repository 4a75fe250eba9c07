// Finds the formulas in Markdown, whose parser knows none.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge {

struct Formula {
  size_t start = 0, size = 0;  ///< In the text, with its dollars.
  std::string tex;
  bool is_display = false;
};

/// What Markdown makes of a line while it takes formulas for text.
enum class LineKind : uint8_t { Continues, StartsBlock, Code };

/// In order. `lines` has an entry for each line of the text. A dollar in code, one that is escaped, and one that reads
/// as part of a price or a shell's variable starts no formula.
std::vector<Formula> formulas_in(std::string_view markdown, const std::vector<LineKind>& lines);

}  // namespace judge
