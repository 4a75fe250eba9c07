#pragma once

#include "judge/grading/helper.hpp"
#include "judge/grading/score.hpp"

namespace judge {

/// The problem's own grader, as ICPC packages have them; empty if it has none. For one thread at a time.
Grader grader_of(Judgehost& judgehost, const Revision& revision, const std::stop_token& stop);

}  // namespace judge
