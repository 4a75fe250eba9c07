// Tests of a program as a tool: with arguments, a shell line, an exit status, standard error and files.
#pragma once

#include "judge/files/yaml.hpp"
#include "judge/problem/problem.hpp"

namespace judge {

// In these, `files` are all that are below `folder`, which is like tests/.

/// The file's path from there, without its extension.
std::string name_of_test(const Path& file, const Path& folder);

/// Whether any is of a kind that only such a test has. A stray .err, .run or .desc is not: release 1.0 let those lie.
bool has_tool_test_files(const Path& folder, const std::vector<Path>& files);

void warn_of_stray_tool_files(const Path& folder, const std::vector<Path>& files, Problem& problem);

/// Those that are in no NAME.files/ or NAME.expected/.
std::vector<Path> outside_test_folders(const Path& folder, const std::vector<Path>& files);

/// Adds to the tests, which have their inputs and answers, all their other parts, and the tests that have only those.
void add_tool_parts(const Path& folder, const std::vector<Path>& files, std::map<std::string, TestSource>& tests,
                    Problem& problem);

/// Whether it has a part that makes it a test without an input.
bool is_tool_test(const TestSource& test);

/// Whether it would still test something if any output were right.
bool expects_more_than_output(const TestSource& test);

/// Throws if the problem's tests and its keys do not go together.
void check_tool_tests(const Yaml& root, const Problem& problem);

/// Whether it has a NAME.run with its NAME.rc, which is enough to make a problem of the folder above.
bool has_shell_tests(const Path& folder);

}  // namespace judge
