// An exercise of exercism's C++ or Python track, as its repository has it.

#include "judge/files/new_folder.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/coursework/formats.hpp"
#include "judge/problem/formats.hpp"
#include "judge/problem/native.hpp"

namespace judge {
namespace {

std::vector<SourceFile> exercise_files(const Yaml& files, std::string_view key, const Path& folder) {
  std::vector<SourceFile> found;
  for (const std::string& name : texts_under(files, key)) {
    if (!is_inner_name(name) || !fs::exists(folder / name)) files.fail("the exercise has no file `" + name + "`");
    found.push_back({.name = name, .path = folder / name});
  }
  return found;
}

/// Each example takes the name of the solution's file that has its extension.
std::vector<SourceFile> examples_as_solution(std::vector<SourceFile> examples, const std::vector<SourceFile>& stubs) {
  for (SourceFile& example : examples) {
    const auto has_extension = [&](const SourceFile& stub) {
      return extension_of(stub.name) == extension_of(example.name);
    };
    const auto stub = std::ranges::find_if(stubs, has_extension);
    example.name = stub == stubs.end() ? example.path.filename().string() : stub->name;
  }
  return examples;
}

/// The framework's own files, and the tests' helpers and data.
std::vector<SourceFile> other_exercise_files(const Path& folder, const std::vector<SourceFile>& known) {
  std::vector<SourceFile> others = source_files(folder);
  std::erase_if(others, [&](const SourceFile& file) {
    const bool is_document = file.name == "CMakeLists.txt" || extension_of(file.name) == ".md";
    return is_document || std::ranges::count(known, file.name, &SourceFile::name) > 0;
  });
  return others;
}

}  // namespace

void read_exercism(const Path& folder, const Surroundings& surroundings, Problem& problem) {
  const Yaml root = read_own_yaml(folder / kExercismSettings, problem);
  problem.shown_files.push_back(folder / kExercismSettings);
  const Yaml& files = root.at("files", R"({"solution": [], "test": [], "example": []})");
  const std::vector<SourceFile> stubs = exercise_files(files, "solution", folder);
  const std::vector<SourceFile> tests = exercise_files(files, "test", folder);
  const auto examples = exercise_files(files, files.find("exemplar") ? "exemplar" : "example", folder);
  if (tests.empty() || examples.empty()) files.fail("the exercise needs its tests and its example solution");

  std::optional<Framework> framework;
  for (const SourceFile& test : tests) {
    const auto used = framework_used_in(test.name, read_text(test.path, kMaxProgramFileSize));
    if (used && framework != Framework::Pytest) framework = used;  // pytest also runs the cases of unittest.
  }
  if (!framework) refuse_feature(tests.front().path, "a track other than C++ and Python");

  set_given_limits(surroundings, kUsualCaseLimits, problem);
  set_reference(examples_as_solution(examples, stubs), surroundings.languages, problem);
  set_unit_tests(*framework, tests, surroundings.languages, problem);
  problem.rules.task.solution_files.clear();
  for (const SourceFile& stub : stubs) problem.rules.task.solution_files.push_back(stub.name);
  problem.task_files[FileRole::Starter] = stubs;
  std::vector<SourceFile> known = stubs;
  append(known, tests);
  problem.supplied[""] = other_exercise_files(folder, known);
  if (framework == Framework::Catch2) problem.rules.flags["cpp"] = {"-std=c++17", "-DEXERCISM_RUN_ALL_TESTS"};
  problem.add_cases = [](const Strings& cases, Problem& copy) {
    copy.tests = tests_for_cases(cases);
    for (TestSource& test : copy.tests) test.sample = true;
    copy.rules.scoring = tree_without_groups(Scoring::Each, all_test_indices(cases.size()));
  };

  const Path docs = folder / ".docs";
  read_statement_from({docs / "introduction.md", docs / "instructions.md", docs / "instructions.append.md"}, problem);
}

}  // namespace judge
