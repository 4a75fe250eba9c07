#pragma once

#include <functional>

#include "judge/grading/score.hpp"
#include "judge/model/submission.hpp"

namespace judge {

/// How many cores have nothing else to do at this moment.
using IdleCores = std::function<size_t()>;

/// Fills in the results that the score needs, running tests ahead on idle cores. The outcome, and the order of the
/// calls to `on_test`, are those of running one by one: a result that turns out not to be needed is dropped.
/// `results` comes with the names and keys, and with the verdicts that are known already.
Scored run_needed(const Group& tree, std::vector<TestResult>& results, const std::function<TestResult(size_t)>& run,
                  const OnTest& on_test, const IdleCores& idle_cores, const Grader& grader = {});

}  // namespace judge
