// The results.json of a Gradescope autograder.
#pragma once

#include "judge/model/judgement.hpp"

namespace judge {

struct AutograderResults {
  double score = 0;
  double max_score = 0;                    ///< What its tests say that they are worth.
  std::vector<TestResult> tests;           ///< Then its text about the whole, if it has one, without a verdict.
  Visibility printed = Visibility::Never;  ///< Of what run_autograder printed.
};

/// Pure. Students' code can write that file, so it may hold anything. Throws an InputError that says what is wrong.
AutograderResults read_autograder_results(const std::string& json);

}  // namespace judge
