// A program that is built and started by the problem's own shell lines.
#pragma once

#include "judge/grading/tasks/task_type.hpp"
#include "judge/language/build.hpp"

namespace judge {

/// Its layout has all the files of the folder to build in.
Recipe recipe_for_project(const Attempted& attempted);

/// The files of the build are what its folder holds afterwards.
Build build_project(const Attempted& attempted, const Recipe& recipe);

/// Puts the problem's `run` line into the request of its executable.
void start_by_run_line(const Attempted& attempted, const Path& folder, sandbox::Request& request);

}  // namespace judge
