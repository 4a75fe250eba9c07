// How a submission looks on a terminal.
#pragma once

#include "judge/cli/terminal.hpp"
#include "judge/model/submission.hpp"

namespace judge::cli {

/// The verdict, or the status if there is none yet.
Span verdict_of(const Submission& submission);
/// "40/100", or a dash without a score.
std::string score_of(const Judgement& judgement);
std::string memory_of(int64_t kilobytes);

void print_test(const Terminal& out, const TestResult& test);

/// All that follows the tests: the groups, why tests failed, and the verdict.
void print_outcome(const Terminal& out, const Submission& submission, size_t most_failures = SIZE_MAX);

void print_feedback(const Terminal& out, const Submission& submission);

}  // namespace judge::cli
