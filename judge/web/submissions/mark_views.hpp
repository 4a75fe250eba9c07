#pragma once

#include "judge/model/review.hpp"
#include "judge/web/views.hpp"

namespace judge::web {

/// For marks.html and site-mark-form.html; false if the problem has no part that staff mark.
Value marks_view(const Judgement& judgement, const std::string& zone);
/// For site-regrade.html.
List regrade_rows(const std::vector<Regrade>& regrades, const std::string& zone);

}  // namespace judge::web
