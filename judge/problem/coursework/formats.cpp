#include "judge/problem/coursework/formats.hpp"

#include <boost/regex.hpp>

#include "judge/language/arrange.hpp"
#include "judge/language/tokens.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/formats.hpp"

namespace judge {

void set_given_limits(const Surroundings& surroundings, const Limits& usual, Problem& problem) {
  if (problem.rules.limits.time > Millis{0}) return;
  problem.given = surroundings.given;
  problem.rules.limits = {.time = problem.given.time.value_or(usual.time),
                          .memory = problem.given.memory.value_or(usual.memory)};
}

void read_statement_from(const std::vector<Path>& files, Problem& problem) {
  if (!problem.statement.empty()) return;
  Strings parts;
  for (const Path& file : files) {
    if (!fs::is_regular_file(file)) continue;
    parts.push_back(read_own_text(file, kMiB, problem));
    problem.shown_files.push_back(file);
    problem.statement_folder = file.parent_path();
  }
  if (!parts.empty()) problem.statement[""] = join(parts, "\n");
}

bool is_of_the_problem(const Path& file, const Problem& problem) {
  const Path name = normal_absolute_path(file).lexically_relative(normal_absolute_path(problem.root));
  if (problem.has_own_format && (name == "problem.yaml" || *name.begin() == "submissions")) return true;
  if (!problem.programs.contains(ProgramKind::Reference)) return false;
  return std::ranges::any_of(problem.programs.at(ProgramKind::Reference).files,
                             [&](const SourceFile& own) { return fs::equivalent(own.path, file); });
}

void set_reference(std::vector<SourceFile> files, const Languages& languages, Problem& problem) {
  const auto is_built = [](const SourceFile& file) {
    return is_by_product(file.name, read_all(open_regular(file.path, kMaxProgramFileSize), kKiB));
  };
  std::erase_if(files, is_built);
  if (files.empty()) throw InputError{problem.folder.string() + ": the reference has no files"};
  Strings names;
  for (const SourceFile& file : files) names.push_back(file.name);
  problem.rules.task.solution_files = names;
  problem.programs[ProgramKind::Reference] = {.language = languages.of_most_files(names).id, .files = std::move(files)};
}

void set_unit_tests(Framework framework, std::vector<SourceFile> files, const Languages& languages, Problem& problem) {
  Strings families{"cpp", "c"};
  if (framework == Framework::Unittest || framework == Framework::Pytest) families = {"python"};
  if (framework == Framework::Junit) families = {"java"};
  const auto is_for_framework = [&](const SourceFile& file) {
    return languages.at(families.front()).is_source(file.name);
  };
  if (std::ranges::none_of(files, is_for_framework))
    throw InputError{problem.folder.string() + ": none of the unit tests' files is in " +
                     languages.at(families.front()).name + ", which " + name_of(framework) + " is for"};
  if (problem.rules.languages.empty()) problem.rules.languages = families;
  problem.rules.task.kind = TaskKind::UnitTests;
  problem.rules.task.framework = framework;
  problem.task_files[FileRole::UnitTests] = std::move(files);
}

std::vector<TestSource> tests_for_cases(const Strings& cases) {
  std::vector<TestSource> tests;
  tests.reserve(cases.size());
  for (const std::string& name : cases) tests.push_back({.name = name, .is_case = true, .answer_text = ""});
  return tests;
}

std::optional<Framework> framework_used_in(const std::string& name, const std::string& source) {
  struct FrameworkSign {
    Framework framework;
    std::string_view extensions;
    boost::regex pattern;
  };
  constexpr std::string_view kCpp = ".cpp .cc .cxx";
  static const std::array kSigns{
      FrameworkSign{Framework::Gtest, kCpp, boost::regex{R"(^\s*#\s*include\s*[<"]g(test|mock)/)"}},
      FrameworkSign{Framework::Doctest, kCpp, boost::regex{R"(^\s*#\s*include\s*[<"][^\n]*doctest\.h)"}},
      FrameworkSign{Framework::Catch2, kCpp, boost::regex{R"(^\s*#\s*include\s*[<"][^\n]*catch[^\n]*\.hpp)"}},
      FrameworkSign{Framework::Boost, kCpp,
                    boost::regex{R"(^\s*(#\s*include\s*[<"]boost/test/|BOOST_AUTO_TEST_CASE))"}},
      FrameworkSign{Framework::Pytest, ".py", boost::regex{R"(^((import|from) pytest\b|def test_\w*\())"}},
      FrameworkSign{Framework::Unittest, ".py", boost::regex{R"(^class \w+\([^\n]*TestCase\b)"}},
      FrameworkSign{Framework::Pytest, ".py", boost::regex{R"(^class Test\w*(\(\))?:)"}},
      FrameworkSign{Framework::Junit, ".java", boost::regex{R"(^\s*import (static )?(org\.)?junit\.)"}}};
  for (const FrameworkSign& sign : kSigns)
    if (is_among(extension_of(name), sign.extensions) && boost::regex_search(source, sign.pattern))
      return sign.framework;
  return {};
}

}  // namespace judge
