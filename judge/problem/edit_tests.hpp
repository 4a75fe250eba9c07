// Adding, changing and removing the tests in a problem's folder.
#pragma once

#include "judge/problem/problem.hpp"

namespace judge {

/// Whether tests can be added and removed, and the samples chosen. The files of a test can be changed in any format.
bool has_editable_tests(const Problem& problem);

/// The groups that a new test can join, with the usual one last.
Strings groups_for_new_test(const Problem& problem);

/// Where a test goes that is added to the problem, by default in its last group. Throws an InputError if the problem's
/// format has no such place.
Path folder_for_new_test(const Problem& problem, const std::optional<std::string>& group);

/// Throws an InputError, and may have done part of it by then.
void edit_tests(const Problem& problem, const std::vector<TestEdit>& edits);

}  // namespace judge
