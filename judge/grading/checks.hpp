// What a problem asks of a solution as a whole.
#pragma once

#include "judge/grading/tasks/task_type.hpp"

namespace judge {

/// Why it is not even compiled: a file that is required, or a use of what is forbidden. Empty if there is none.
std::optional<std::string> complaint_of_rules(const Attempted& attempted, const TaskType& task);

/// For a test that is a check, on a solution that has been compiled.
TestResult run_check(const Attempted& attempted, const TaskType& task, const Test& check);

/// Runs the tests under valgrind.
TestResult check_memory(const Attempted& attempted, const Test& check);

}  // namespace judge
