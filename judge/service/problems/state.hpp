// What staff see of a problem: how publishing went, and what its files hold.
#pragma once

#include "judge/model/account.hpp"
#include "judge/model/problem_change.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Also of a problem that is being added, or could not be.
ProblemState problem_state(Course& course, const Viewer& viewer, const std::string& id);

/// Of all of those. It looks at no folder, and says nothing of where they are.
std::vector<ProblemState> problem_states(Course& course, const Viewer& viewer);

/// Nothing is built or run, unless the course has to write the problem anew because it has no files of it.
ProblemSource problem_source(Course& course, const Viewer& viewer, const std::string& id);

/// One of the files that `problem_source` lists.
std::string problem_file(Course& course, const Viewer& viewer, const std::string& id, const std::string& name);

}  // namespace judge
