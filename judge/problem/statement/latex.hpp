// The LaTeX of Kattis' and Polygon's statements as Markdown. docs/statements.md lists what is understood.
#pragma once

#include <set>

#include "judge/problem/statement/latex_source.hpp"

namespace judge {

struct LatexSurroundings {
  std::string language;
  LatexReader read;
  /// What the Markdown is to call a picture, which LaTeX may name without its extension.
  std::function<std::string(const std::string& name)> picture_called;
};

struct ConvertedLatex {
  std::string markdown;
  std::set<std::string> unknown;  ///< Commands and environments. Their text is kept, unless it is that of a drawing.
};

/// Never fails, whatever the text.
ConvertedLatex latex_to_markdown(const std::string& latex, const LatexSurroundings& surroundings);

}  // namespace judge
