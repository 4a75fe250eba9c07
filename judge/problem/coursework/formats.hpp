// The formats in which teachers keep coursework, and what their readers share.
#pragma once

#include "judge/problem/problem.hpp"

namespace judge {

inline constexpr const char* kExercismSettings = ".meta/config.json";
inline constexpr const char* kClassroomSettings = ".github/classroom/autograding.json";

/// For each test, where a format states none.
inline constexpr Limits kUsualCaseLimits{.time = std::chrono::seconds{5}, .memory = 512 * kMiB};

void read_exercism(const Path& folder, const Surroundings& surroundings, Problem& problem);
void read_github_classroom(const Path& folder, const Surroundings& surroundings, Problem& problem);
void read_gradescope(const Path& folder, const Surroundings& surroundings, Problem& problem);
/// A folder whose tests/ has shell lines, and no problem.yaml.
void read_shell_tests(const Path& folder, const Surroundings& surroundings, Problem& problem);

/// The folder itself or its src/, whichever has run_autograder.
std::optional<Path> gradescope_folder_in(const Path& folder);

/// Changes what the one test that stands for a Gradescope autograder is worth.
void set_autograder_points(double points, Rules& rules);

/// Those that were given, or else the `usual` ones, unless problem.yaml has stated some.
void set_given_limits(const Surroundings& surroundings, const Limits& usual, Problem& problem);

/// From those of the files that exist, unless it has a statement.
void read_statement_from(const std::vector<Path>& files, Problem& problem);

/// Whether a file beside an autograder is problem.yaml, the reference, or an example solution.
bool is_of_the_problem(const Path& file, const Problem& problem);

/// Takes these files as the reference, and their names as those that a solution's files should have.
void set_reference(std::vector<SourceFile> files, const Languages& languages, Problem& problem);

/// Also confines the problem to the framework's languages.
void set_unit_tests(Framework framework, std::vector<SourceFile> files, const Languages& languages, Problem& problem);

std::vector<TestSource> tests_for_cases(const Strings& cases);

/// The framework that a source of tests uses, if any.
std::optional<Framework> framework_used_in(const std::string& name, const std::string& source);

/// Those that follow `python3 -m` in a shell line.
Strings modules_run_by(const std::string& line);

/// Notes the programs that a shell line starts, apart from the solution's and the shell's own.
void add_command_of(const std::string& line, Prerequisites& prerequisites);

/// Notes the packages that the commands of a script install.
void add_packages_installed_by(const std::string& script, const Path& folder, Problem& problem);

/// Whether a single command installs packages, or prepares for that.
bool is_installation(const std::string& command);

}  // namespace judge
