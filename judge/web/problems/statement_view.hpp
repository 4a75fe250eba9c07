#pragma once

#include "judge/web/page_call.hpp"

namespace judge::web {

/// For site-statement.html: the statement in the visitor's language, with its files and the samples.
Object statement_view(const PageCall& call, const ProblemSummary& problem);

/// The code of the language in which the visitor gets the statement.
std::string statement_language(const PageCall& call, const ProblemSummary& problem);

}  // namespace judge::web
