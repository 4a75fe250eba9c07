// Adding an input that caught a program to a problem's tests.
#pragma once

#include "judge/model/account.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Where a test goes that is added to the problem, by default in its last group. Throws an InputError if the problem's
/// format has no such place.
Path folder_for_new_test(const Problem& problem, const std::optional<std::string>& group);

/// Returns the input's path. The answer is written too, unless the problem's reference gives it.
Path write_new_test(const Problem& problem, const Path& folder, const std::string& input, const std::string& answer);

/// Both, for a problem of the course and a counterexample that was stored.
Path add_test(Course& course, const Viewer& viewer, const std::string& problem, const Counterexample& found,
              const std::optional<std::string>& group);

}  // namespace judge
