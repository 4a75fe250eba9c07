#pragma once

#include "judge/http/multipart.hpp"
#include "judge/model/problem_change.hpp"

namespace judge::http {

/// From the site's forms, or the same fields sent to the API. Files come as `file`, `solution` and `inputs`.
ProblemUpload problem_upload_in(Form form);

/// What was typed into a text area, as a file has it: with LF, also at its end.
std::string as_text_file(const std::string& typed);

}  // namespace judge::http
