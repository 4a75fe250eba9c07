#pragma once

#include "judge/model/grade.hpp"
#include "judge/web/templates.hpp"

namespace judge::web {

/// For site-moves.html.
List move_rows(const std::vector<GradeMove>& moves);

}  // namespace judge::web
