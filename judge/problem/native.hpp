// The judge's own problem format, as docs/problems.md describes it.
#pragma once

#include "judge/files/yaml.hpp"
#include "judge/problem/problem.hpp"

namespace judge {

void read_native(const Path& folder, const Surroundings& surroundings, Problem& problem);

/// The files of tests/, and those that `generate` adds: samples first, and otherwise in natural order.
std::vector<TestSource> read_native_tests(const Path& folder, const Yaml& root);

Group read_native_groups(const Yaml& root, const std::vector<TestSource>& tests);

/// The tests that any of the patterns names. Each pattern must name one.
std::vector<size_t> tests_matching(const Yaml& patterns, const std::vector<TestSource>& tests);

/// A group whose tests share its points equally.
Group group_of_tests(std::string name, double points, Scoring scoring, const std::vector<size_t>& tests);

/// Throws unless each group needs only groups that come before it.
void require_earlier_needs(const Group& tree, const Path& where);

/// The name of a file that a solution reads or writes, which must be plain. It may be empty.
std::string checked_file_name(const std::string& name, const Path& where);

}  // namespace judge
