#pragma once

#include "judge/service/classes/questions.hpp"
#include "judge/web/views.hpp"

namespace judge::web {

/// Goes before a question's key, in the name of its field.
inline constexpr std::string_view kAnswerField = "answer_";

/// For site-preview.html: who and what was found, and the questions about it.
Object preview_view(const AnsweredDownload& download);

}  // namespace judge::web
