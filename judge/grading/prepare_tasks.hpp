// What preparing learns by running a problem's reference or its starter files. All of it is remembered in the cache.
#pragma once

#include "judge/language/judgehost.hpp"
#include "judge/problem/problem.hpp"

namespace judge {

/// The cases that the reference lists, apart from those that it skips. Throws an InputError unless it passes them all.
Strings cases_of_reference(Judgehost& judgehost, const Revision& revision, Messages& warnings,
                           const std::stop_token& stop);

/// What the reference prints on a test that needs more than an input. Throws an InputError if it fails the test.
Hash answer_of_reference(Judgehost& judgehost, const Revision& revision, Test test, const std::stop_token& stop);

/// Throws an InputError unless the reference can be built.
void require_reference_to_build(Judgehost& judgehost, const Revision& revision, const std::stop_token& stop);

/// Gives a Gradescope autograder its points, and keeps only the prerequisites that it turns out to need.
void settle_autograder(Judgehost& judgehost, Revision& revision, Messages& warnings, const std::stop_token& stop);

/// If a GitHub Classroom repository passes its own tests, it holds a solution, which must not stand in for students'.
void withhold_solved_starter(Judgehost& judgehost, Revision& revision, Messages& warnings, const std::stop_token& stop);

}  // namespace judge
