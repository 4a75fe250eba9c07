#pragma once

#include "judge/model/grade.hpp"
#include "judge/web/templates.hpp"

namespace judge::web {

/// For site-moves.html.
List move_rows(const std::vector<GradeMove>& moves);
/// For site-download-form.html: what has changed since the grades were last published.
Object publishing_view(const Grades& grades);

}  // namespace judge::web
