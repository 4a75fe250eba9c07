// The judge's own problem format, as docs/problems.md describes it.
#pragma once

#include "judge/files/yaml.hpp"
#include "judge/problem/problem.hpp"

namespace judge {

// The bounds of `limits`.
inline constexpr Limits kMostLimits{.time = std::chrono::minutes{10}, .memory = 64 * kGiB, .output = kGiB};
inline constexpr Bytes kLeastMemory = 4 * kMiB;
inline constexpr Bytes kLeastOutput = kKiB;

inline constexpr double kUsualFullScore = 100;  ///< Of a problem that states no points.
inline constexpr double kMostGroupPoints = 1e6;
/// Sums of points that differ by less are equal.
inline constexpr double kPointsTolerance = 1e-6;

void read_native(const Path& folder, const Surroundings& surroundings, Problem& problem);

/// The files and folders that a key lists, under the names that its code needs. For files that are supplied to
/// solutions, `solution` is an example of one, which may be empty; for a program of the problem it is null.
std::vector<SourceFile> read_listed_files(const Yaml& yaml, const Path& folder, const Languages& languages,
                                          const ProgramSource* solution = nullptr);

/// The tests in a folder like tests/, in no order.
std::vector<TestSource> tests_in_files(const Path& folder, Problem& problem);

/// The files of tests/, and those that `generate` adds: samples first, and otherwise in natural order.
std::vector<TestSource> read_native_tests(const Path& folder, const Yaml& root, Problem& problem);

/// Marks those that `samples` names, and puts them first. Without that key, it marks all cases of unit tests, and the
/// other tests that are called so.
void choose_samples(const Yaml& root, std::vector<TestSource>& tests);

/// Gives a problem that has its tests their points, and adds its checks and manual parts.
void read_native_scoring(const Yaml& root, Problem& problem);

Group read_native_groups(const Yaml& root, const std::vector<TestSource>& tests);

/// In each group that sums samples and other tests, the other tests share all of the points.
void take_points_from_samples(Group& group, const std::vector<TestSource>& tests);

/// The tests that any of the patterns names. Each pattern must name one.
std::vector<size_t> tests_matching(const Yaml& patterns, const std::vector<TestSource>& tests);

/// A group whose tests share its points equally.
Group group_of_tests(std::string name, double points, Scoring scoring, const std::vector<size_t>& tests);

/// The scoring of a problem that states no groups and no points.
Group tree_without_groups(Scoring scoring, const std::vector<size_t>& tests);
/// 0, 1, 2 and so on.
std::vector<size_t> all_test_indices(size_t count);

/// Throws unless each group needs only groups that come before it.
void require_earlier_needs(const Group& tree, const Path& where);
/// The same, once each group at the top has been moved behind those that it needs.
void order_by_needs(Group& tree, const Path& where);

/// Why the problem's other rules do not go with its being multi-pass. Empty if they do, or if it is not.
std::string fault_of_passes(const Problem& problem);

/// The name of a file that a solution reads or writes, which must be plain. It may be empty.
std::string checked_file_name(const std::string& name, const Path& where);

}  // namespace judge
