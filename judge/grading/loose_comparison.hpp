// Comparisons for beginners' programs, which print more than the answer.
#pragma once

#include "judge/grading/compare.hpp"

namespace judge {

/// Each line of the answer is somewhere in the output, in that order, and not as a part of a longer word or number.
Compared find_lines(const std::string& answer, const std::string& output, bool ignore_case);

/// The answer is a regular expression that matches somewhere in the output.
Compared find_pattern(const std::string& answer, const std::string& output, bool ignore_case);

/// Throws an InputError unless it is one.
void check_pattern(const std::string& answer);

Compared compare_without_prompts(const Fd& answer, const Fd& output, Comparison how);

/// Both sides are trimmed. `Contains` is a plain search for the whole answer, and `^` and `$` are the output's ends.
Compared compare_as_github_classroom(const std::string& answer, const std::string& output, CompareBy by);

}  // namespace judge
