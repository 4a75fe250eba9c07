// How marks by staff look on a terminal.
#pragma once

#include "judge/cli/terminal.hpp"
#include "judge/model/judgement.hpp"
#include "judge/model/review.hpp"

namespace judge::cli {

/// After an empty line, each part with its mark and comment. Nothing without any.
void print_marks(const Terminal& out, const std::vector<Mark>& marks);
void print_comment(const Terminal& out, const LineComment& comment);
void print_regrade(const Terminal& out, const Regrade& regrade, const std::string& zone);

}  // namespace judge::cli
