// The keys of problem.yaml that docs/coursework.md describes.
#pragma once

#include "judge/files/yaml.hpp"
#include "judge/problem/problem.hpp"

namespace judge {

Strings coursework_keys();

/// Whether problem.yaml says so.
bool is_output_only(const Yaml& root);

/// Those that say what kind of task it is, how a solution is built, and what it may and must have.
void read_task_keys(const Yaml& root, const Path& folder, Problem& problem);

// These two come last, in place of reading tests/.
void read_unit_tests_key(const Yaml& root, const Path& folder, const Languages& languages, Problem& problem);
void read_autograder_key(const Yaml& root, const Path& folder, const Surroundings& surroundings, Problem& problem);

/// To a problem that has its tests and their points.
void add_checks_and_manual_parts(const Yaml& root, Problem& problem);

/// A folder stands for the files in it, and a file goes by its last name.
std::vector<SourceFile> files_as_listed(const Yaml& list, const Path& folder);

/// Each goes by its path from the problem's folder, which is how a build finds it. A first folder that is called
/// `files`, `supplied`, `starter` or `provided` is left out of that path.
std::vector<SourceFile> files_in_place(const Yaml& list, const Path& folder);

}  // namespace judge
