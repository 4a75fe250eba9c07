// Learning a problem's input format from its tests, and whether that can be trusted.
#pragma once

#include "judge/feedback/jury.hpp"
#include "judge/inputs/answer_shape.hpp"
#include "judge/inputs/infer.hpp"
#include "judge/model/reports.hpp"

namespace judge {

/// One test for each different input, the smallest first.
std::vector<const Test*> tests_by_size(Judgehost& judgehost, const Revision& revision);

/// Whatever the revision states. It has the format, or else the obstacle. The result is cached.
InferredFormat learn_format(Judgehost& judgehost, const Revision& revision, inputs::Reach reach,
                            const std::stop_token& stop);

/// The same, with an obstacle beside the format if the jury does not bear that out.
InferredFormat learn_and_try_format(Judgehost& judgehost, const Revision& revision, Jury& jury,
                                    const std::stop_token& stop);

/// The format that counterexamples are made from, unless there is an obstacle: the stated one, or else the learnt one.
InferredFormat format_in_use(Judgehost& judgehost, const Revision& revision, Jury& jury, const std::stop_token& stop);

/// Why inputs cannot be made for a problem of this kind; empty if they can.
std::string obstacle_of_kind(const Revision& revision);

/// How the first test that does not fit the format departs from it.
std::optional<std::string> first_misfit(Judgehost& judgehost, const Revision& revision, const inputs::Format& format);

inputs::AnswerShape shape_of_answers(Judgehost& judgehost, const Revision& revision);

}  // namespace judge
