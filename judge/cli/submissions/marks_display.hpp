// How marks by staff look on a terminal.
#pragma once

#include "judge/cli/terminal.hpp"
#include "judge/model/judgement.hpp"

namespace judge::cli {

/// After an empty line, each part with its mark and comment. Nothing without any.
void print_marks(const Terminal& out, const std::vector<Mark>& marks);

}  // namespace judge::cli
