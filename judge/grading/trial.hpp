#pragma once

#include "judge/grading/grade.hpp"

namespace judge {

inline constexpr Bytes kMaxTrialInput = 256 * kKiB;
inline constexpr size_t kMaxTrialSamples = 10;

/// Runs a program on the samples, up to the first TLE, and keeps what it prints. With an `input` it runs on that alone,
/// and AC means only that it ended well: comparing would give away the reference's answer to any input. There is no
/// score.
Judgement try_out(Judgehost& judgehost, const Task& task, const std::optional<std::string>& input,
                  const std::stop_token& stop);

}  // namespace judge
