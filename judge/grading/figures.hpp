#pragma once

#include <stop_token>

#include "judge/language/judgehost.hpp"
#include "judge/problem/problem.hpp"

namespace judge {

/// Adds a PNG of each figure that the statement has as a PDF, drawn in the sandbox. Where that fails, or Poppler is not
/// installed, there is a warning instead.
void draw_pdf_figures(Judgehost& judgehost, const Problem& problem, Revision& revision, Messages& warnings,
                      const std::stop_token& stop);

}  // namespace judge
