#pragma once
// Between Judge0's terms and the sandbox's: limits on the way in, and a status on the way out.

#include "judge/model/execution.hpp"
#include "sandbox/request.hpp"

namespace judge::judge0 {

/// Without scratch space. `allowance` is memory for the language's runtime.
sandbox::Limits sandbox_limits(const ExecutionLimits& limits, Bytes allowance);

/// With the status, the message and the usage. Throws if the host, and not the program, ended the run.
ExecutionResult outcome_of(const sandbox::Report& report, const sandbox::Limits& enforced,
                           const ExecutionLimits& asked);

/// But for white space at the end of each line, and of the whole.
bool is_expected_output(std::string_view output, std::string_view expected);

}  // namespace judge::judge0
