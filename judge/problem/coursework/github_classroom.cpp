// An assignment's repository from GitHub Classroom, with the tests of its autograding.json.

#include <boost/regex.hpp>

#include "judge/files/confinement.hpp"
#include "judge/language/arrange.hpp"
#include "judge/language/tokens.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/coursework/formats.hpp"
#include "judge/problem/formats.hpp"
#include "judge/problem/native.hpp"

namespace judge {
namespace {

/// The commands that install packages become `true`, and their packages the problem's prerequisites.
std::string without_installations(const std::string& line, const Path& folder, Problem& problem) {
  static const boost::regex kCommand{R"([^;&|\n]+)"};
  add_packages_installed_by(line, folder, problem);
  return boost::regex_replace(line, kCommand, [](const boost::smatch& command) {
    return is_installation(command.str()) ? " true " : command.str();
  });
}

Comparison classroom_comparison(const Yaml& test) {
  const std::string name = text_under(test, "comparison", "included");
  if (name == "exact") return {.by = CompareBy::Exact, .as_github_classroom = true};
  if (name == "regex") return {.by = CompareBy::Regex, .as_github_classroom = true};
  if (name != "included") test.fail("`comparison` cannot be `" + name + "`; it is included, exact or regex");
  return {.by = CompareBy::Contains, .as_github_classroom = true};
}

TestSource read_classroom_test(const Yaml& yaml, const Path& folder, bool has_own_limits, Problem& problem) {
  constexpr double kLongestTimeout = 360;
  TestSource test{.name = text_under(yaml, "name", "test"),
                  .sample = true,
                  .input_text = replace_all(text_under(yaml, "input", ""), "\r\n", "\n"),
                  .answer_text = text_under(yaml, "output", "")};
  for (int copy = 2; std::ranges::count(problem.tests, test.name, &TestSource::name) > 0; ++copy)
    test.name = text_under(yaml, "name", "test") + "-" + std::to_string(copy);

  TestRules& rules = test.rules;
  rules.setup = without_installations(text_under(yaml, "setup", ""), folder, problem);
  rules.command = without_installations(yaml.at("run", "./program").text(), folder, problem);
  for (const std::string& line : {rules.setup, rules.command}) add_command_of(line, problem.rules.task.prerequisites);
  rules.comparison = classroom_comparison(yaml);
  rules.any_output = test.input_text.empty() && test.answer_text->empty();
  if (const Yaml* timeout = yaml.find("timeout"); timeout && !has_own_limits) {
    const std::chrono::duration<double, std::ratio<60>> minutes{timeout->number(0, kLongestTimeout)};
    rules.limits = problem.rules.limits;
    if (minutes.count() > 0) rules.limits->time = std::min(std::chrono::ceil<Millis>(minutes), kMostLimits.time);
  }
  return test;
}

/// A test of the teacher's, or a script that a test's command runs. A student's own copy never takes its place.
bool belongs_to_tests(const SourceFile& file, const Problem& problem, bool goes_by_name) {
  const auto runs_it = [&](const TestSource& test) {
    return has(test.rules.setup + " " + test.rules.command, file.name);
  };
  if (extension_of(file.name) == ".sh" && std::ranges::any_of(problem.tests, runs_it)) return true;
  const std::string text = read_all(open_regular(file.path, kMaxProgramFileSize), kMiB);
  return (goes_by_name && is_named_as_test(file.name)) || is_framework_file(file.name) ||
         framework_used_in(file.name, text);
}

/// Those that the commands name, and that students are to write from nothing.
Strings missing_sources(const Path& folder, const Languages& languages, const Problem& problem) {
  Strings sources;
  for (const TestSource& test : problem.tests)
    for (const std::string& word : words_of(test.rules.setup + " " + test.rules.command)) {
      if (!languages.is_code(word) || has(word, "*")) continue;
      const bool is_missing = Confinement::allows(folder / word) && !fs::exists(folder / word);
      if (is_missing && !contains(sources, word)) sources.push_back(word);
    }
  return sources;
}

/// Whether a test compares what it prints. A teacher's script of assertions has only its exit code to show.
bool is_run_as_program(const SourceFile& file, const Languages& languages, const Problem& problem) {
  return languages.is_code(file.name) &&
         std::ranges::any_of(problem.tests, [](const TestSource& test) { return !test.rules.any_output; });
}

void add_repository_files(const Path& folder, const Languages& languages, Problem& problem) {
  std::vector<SourceFile> files = source_files(folder);
  std::erase_if(files, [&](const SourceFile& file) {
    return !fs::is_regular_file(file.path) || is_of_the_problem(file.path, problem) ||
           is_by_product(file.name, read_all(open_regular(file.path, kMaxProgramFileSize), kKiB));
  });
  // A test_scores.py that is the only source, and the only one that the commands name, is what students are to write.
  const bool goes_by_name =
      !missing_sources(folder, languages, problem).empty() || std::ranges::any_of(files, [&](const SourceFile& file) {
        return languages.is_code(file.name) && !belongs_to_tests(file, problem, /*goes_by_name=*/true);
      });

  Strings sources;
  for (const SourceFile& file : files) {
    if (belongs_to_tests(file, problem, goes_by_name || !is_run_as_program(file, languages, problem))) {
      problem.supplied[""].push_back(file);
      continue;
    }
    problem.task_files[FileRole::Starter].push_back(file);
    if (languages.is_code(file.name)) sources.push_back(file.name);
  }
  append(sources, missing_sources(folder, languages, problem));
  if (problem.rules.task.solution_files.empty()) problem.rules.task.solution_files = sources;
}

}  // namespace

void read_github_classroom(const Path& folder, const Surroundings& surroundings, Problem& problem) {
  constexpr Limits kUsualLimits{.time = std::chrono::minutes{1}, .memory = 2 * kGiB};
  const bool has_own_limits = problem.rules.limits.time > Millis{0} || surroundings.given.time;
  set_given_limits(surroundings, kUsualLimits, problem);
  problem.rules.task.kind = TaskKind::GithubClassroom;
  const Yaml root = read_own_yaml(folder / kClassroomSettings, problem);
  problem.shown_files.push_back(folder / kClassroomSettings);

  Group& tree = problem.rules.scoring;
  for (const Yaml& item : root.at("tests", "[]").items()) {
    const Yaml* stated = item.find("points");
    const double points = stated ? stated->number(0, kMostGroupPoints) : 0;
    tree.members.push_back({.points = points, .test = problem.tests.size()});
    tree.points += points;
    problem.tests.push_back(read_classroom_test(item, folder, has_own_limits, problem));
  }
  if (tree.points == 0) tree = tree_without_groups(Scoring::Each, all_test_indices(problem.tests.size()));
  add_repository_files(folder, surroundings.languages, problem);
  read_statement_from({folder / "README.md"}, problem);
}

}  // namespace judge
