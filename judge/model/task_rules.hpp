// The rules of coursework that is more than a program which reads an input and prints an answer.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "judge/model/text.hpp"

namespace judge {

/// What turns a solution and a test into a result. Each has its file in judge/grading/tasks.
enum class TaskKind : uint8_t { Program, UnitTests, GithubClassroom, Gradescope, OutputOnly };
constexpr auto names_of(TaskKind) {
  return std::array{"program", "unit_tests", "github_classroom", "gradescope", "output_only"};
}

enum class Framework : uint8_t { Gtest, Catch2, Doctest, Boost, Unittest, Pytest, Junit };
constexpr auto names_of(Framework) {
  return std::array{"gtest", "catch2", "doctest", "boost", "unittest", "pytest", "junit"};
}

/// What a problem's files are for, apart from its tests, its programs and those that it supplies to solutions.
enum class FileRole : uint8_t {
  UnitTests,
  Libraries,
  Starter,  ///< Each stands in for a file of that name that a solution lacks.
  Autograder,
};
constexpr auto names_of(FileRole) { return std::array{"unit_tests", "libraries", "starter", "autograder"}; }

/// A test that looks at the solution as a whole, and has no input.
enum class CheckKind : uint8_t { None, Memory, Warnings, Command };
constexpr auto names_of(CheckKind) { return std::array{"none", "memory", "warnings", "command"}; }

/// A part of the points that staff give.
struct ManualPart {
  std::string name;
  double points = 0;
};

/// What must be installed wherever a problem is judged, beside a language and a framework.
struct Prerequisites {
  Strings commands, system_packages, python_packages;
};

struct AutograderRules {
  std::string title;          ///< What the autograder is told that the assignment is called.
  Strings clones;             ///< Folders of /autograder into which setup.sh would clone its repository.
  bool knows_points = false;  ///< Otherwise each run's tests add up to its maximum.
};

inline constexpr int kMostPasses = 1000;

struct TaskRules {
  TaskKind kind = TaskKind::Program;
  Framework framework = Framework::Gtest;

  /// Its runs need more than an input, so the reference is run as a solution is, and no input is made up.
  bool tool_tests = false;
  std::string build, run;    ///< The shell lines of a project.
  std::string program_name;  ///< Under which a shell line finds a program that is no project.
  bool allows_files = false, allows_processes = false;
  /// In a multi-pass problem, the most times that its checker or interactor may have a program run on one test. Else 0.
  int passes = 0;

  /// The names under which tests and builds look for a solution's files. An output-only problem has one for each test
  /// that is no sample, in their order.
  Strings solution_files;
  Strings required, forbidden_includes, forbidden_names;
  std::vector<ManualPart> manual;
  Prerequisites prerequisites;
  AutograderRules autograder;

  [[nodiscard]] bool is_project() const { return !build.empty() || !run.empty(); }
  [[nodiscard]] bool is_output_only() const { return kind == TaskKind::OutputOnly; }
  [[nodiscard]] bool is_multi_pass() const { return passes > 0; }
  [[nodiscard]] bool has_plain_runs() const { return kind == TaskKind::Program && !tool_tests && !is_multi_pass(); }
  /// Whether a test's answer is what the reference prints for its input.
  [[nodiscard]] bool has_plain_answers() const { return has_plain_runs() || is_output_only(); }
  /// Whether its tests are files with an input and an answer, and not some framework's or autograder's.
  [[nodiscard]] bool has_test_files() const { return kind == TaskKind::Program || is_output_only(); }
  /// Whether the judge compiles a solution by its language's own command.
  [[nodiscard]] bool builds_plainly() const { return kind == TaskKind::Program && !is_project(); }
  /// Whether a submission is all that was handed in, and not only the program among that.
  [[nodiscard]] bool takes_whole_folder() const { return !builds_plainly() || !required.empty(); }

  [[nodiscard]] double manual_points() const {
    double sum = 0;
    for (const ManualPart& part : manual) sum += part.points;
    return sum;
  }
};

}  // namespace judge
