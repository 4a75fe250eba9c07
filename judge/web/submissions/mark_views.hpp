#pragma once

#include "judge/web/views.hpp"

namespace judge::web {

/// For marks.html and site-mark-form.html; false if the problem has no part that staff mark.
Value marks_view(const Judgement& judgement, const std::string& zone);

}  // namespace judge::web
