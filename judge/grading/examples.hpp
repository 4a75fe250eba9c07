// Judging the solutions that come with a problem.
#pragma once

#include "judge/grading/grade.hpp"
#include "judge/problem/example.hpp"

namespace judge {

/// Throws an InputError if the example cannot be judged here, as in a language that is not installed.
Task task_of_example(Judgehost& judgehost, std::shared_ptr<const Revision> revision, const Example& example);

/// The same task for only these tests, on all of which it runs, whatever groups they are in.
Task on_tests(Task task, const std::vector<size_t>& tests);

/// The same task with more or less time for each test.
Task with_time_limit(Task task, Millis limit);

/// A judgement's results in the revision's order of tests.
std::vector<TestResult> results_by_index(const Revision& revision, const Judgement& judgement);

}  // namespace judge
