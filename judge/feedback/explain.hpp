#pragma once

#include "judge/grading/grade.hpp"
#include "judge/model/feedback.hpp"

namespace judge {

/// Says why a submission got its verdict. For an accepted one, it searches for an input that the tests missed.
Feedback explain(Judgehost& judgehost, const Task& task, const Judgement& judgement, const std::stop_token& stop);

}  // namespace judge
