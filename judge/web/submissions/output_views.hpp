// What a program printed, beside what it should have.
#pragma once

#include "judge/model/judgement.hpp"
#include "judge/web/submissions/visible_text.hpp"

namespace judge::web {

/// For visible-text.html.
Object output_view(const std::string& text, Marked marked);

/// For difference.html.
Object difference_view(const Difference& difference);

/// White space gets its marks only where nothing else tells the two apart.
Marked marks_to_tell_apart(const std::string& expected, const std::string& actual);

}  // namespace judge::web
