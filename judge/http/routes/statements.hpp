// The site gives the same answers under addresses of its own.
#pragma once

#include "judge/http/route.hpp"

namespace judge::http {

/// For a path that captures the problem and the file's name.
Response get_statement_file(Call& call);
/// For a path that captures the problem, the sample's number and the part's key.
Response get_sample_part(Call& call);

}  // namespace judge::http
