// What all formats' output-only problems have in common. A sample's answer is public, so it is shown and not judged.
#pragma once

#include "judge/problem/problem.hpp"

namespace judge {

/// Its checker's limits follow from these.
inline constexpr Limits kUsualOutputOnlyLimits{.time = std::chrono::seconds{1}, .memory = 256 * kMiB};

/// Each test but the samples is a group of its own name, with an equal share of the usual points.
Group group_for_each_test(const std::vector<TestSource>& tests);

/// Takes the samples out of the groups that a problem states. A missing file must not cost the tests after it, so a
/// group then stops early only where that changes no score.
void fit_groups_to_output_only(Group& tree, const std::vector<TestSource>& tests);

/// If all that the tree does is add up its tests, each becomes a group of its own name, with the points that it had.
void split_plain_sum(Group& tree, const std::vector<TestSource>& tests);

/// Gives the problem its `solution_files`. Throws an InputError if its tests do not suit that.
void name_answer_files(Problem& problem);

}  // namespace judge
