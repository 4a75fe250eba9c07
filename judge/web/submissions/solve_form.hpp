#pragma once

#include "judge/web/page_call.hpp"

namespace judge::web {

/// For site-solve-form.html. `own` are the visitor's last submissions to the problem.
Object solve_form_view(const PageCall& call, const Revision& revision, const ProblemSummary& problem, const Page& own);

}  // namespace judge::web
