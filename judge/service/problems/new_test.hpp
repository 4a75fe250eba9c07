// Adding an input that caught a program to a problem's tests.
#pragma once

#include "judge/model/account.hpp"
#include "judge/problem/edit_tests.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Returns the input's path. The answer is written too, unless the problem's reference gives it.
Path write_new_test(const Problem& problem, const Path& folder, const std::string& input, const std::string& answer);

/// Adds a submission's counterexample to its problem, and returns the input's path. A folder that somebody keeps on the
/// server gets the new file; any other problem is edited as from the site.
Path add_caught_input(Course& course, const Viewer& viewer, const CaughtInput& caught);

}  // namespace judge
