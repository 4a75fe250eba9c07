#pragma once

#include "judge/model/revision.hpp"
#include "judge/web/views.hpp"

namespace judge::web {

/// For site-trial.html.
Object trial_view(const Judgement& outcome, const ProblemSummary& problem);

}  // namespace judge::web
