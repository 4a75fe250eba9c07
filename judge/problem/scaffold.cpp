#include "judge/problem/scaffold.hpp"

#include <fmt/core.h>

#include <array>
#include <set>

#include "judge/files/encoding.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/problem/problem.hpp"

namespace judge {
namespace {

constexpr std::string_view kExampleSolution = R"(#include <iostream>

int main() {
  long long a, b;
  std::cin >> a >> b;
  std::cout << a + b << '\n';
}
)";

constexpr std::string_view kMoreKeys = R"(
# Tests are the files tests/NAME.in. Those named sample* are shown to students.
score_samples: false  # Samples earn no points, as long as there is another test to earn them.

# compare: {by: tokens, tolerance: 1e-6}
# languages: [c, cpp]
# groups:
#   - {name: small, points: 40, tests: [small*]}
#   - {name: large, points: 60, tests: [large*]}
)";

std::string yaml_quoted(const std::string& text) { return "'" + replace_all(printable(text), "'", "''") + "'"; }

/// The name with one of its words for "input" changed into a word for "answer", in each possible way.
Strings as_answers(const std::string& name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kWords{{{"input", "output"},
                                                                                 {"input", "answer"},
                                                                                 {"input", "expected"},
                                                                                 {"Input", "Output"},
                                                                                 {"in", "out"},
                                                                                 {"in", "ans"},
                                                                                 {"IN", "OUT"}}};
  Strings names;
  for (const auto& [from, to] : kWords)
    for (size_t at = name.find(from); at != std::string::npos; at = name.find(from, at + 1))
      names.push_back(std::string{name}.replace(at, from.size(), to));
  return names;
}

/// The paths that the answer to an input may have: beside it, or in a folder beside its own.
std::vector<Path> answers_to(const Path& input) {
  Strings names = as_answers(input.filename());
  for (const char* extension : {".ans", ".out", ".a", ".ANS", ".OUT"})
    names.push_back(input.filename().replace_extension(extension));
  const Path folder = input.parent_path();
  std::vector<Path> answers;
  for (const std::string& name : names) answers.push_back(folder / name);
  names.push_back(input.filename());
  for (const std::string& sibling : as_answers(folder.filename()))
    for (const std::string& name : names) answers.push_back(folder.parent_path() / sibling / name);
  return answers;
}

std::vector<Path> input_files(const Materials& materials) {
  std::vector<Path> files;
  for (const Path& path : materials.inputs) {
    std::vector<Path> found = fs::is_directory(path) ? files_below(path) : std::vector{path};
    const auto is_input = [](const Path& file) { return extension_of(file) == ".in"; };
    if (std::ranges::any_of(found, is_input)) std::erase_if(found, std::not_fn(is_input));
    append(files, found);
  }
  std::set<Path> others;
  for (const Path& file : files)
    for (const Path& answer : answers_to(file)) others.insert(answer);
  std::erase_if(files, [&](const Path& file) {
    std::error_code missing;
    return others.contains(file) || (materials.solution && fs::equivalent(file, *materials.solution, missing));
  });
  if (files.empty()) throw InputError{"there are no test inputs; name files or a folder of them", Remedy::GiveInputs};
  return files;
}

/// Returns the files that it passed over.
std::vector<Path> copy_tests(const Path& folder, const Materials& materials) {
  std::vector<Path> left;
  for (const Path& path : materials.inputs)
    append(left, fs::is_directory(path) ? files_below(path) : std::vector{path});
  std::set<Path> copied;
  std::set<std::string> taken;
  for (const Path& input : input_files(materials)) {
    const std::string stem = clean_name(input.stem().native());
    std::string name = stem;
    for (int copy = 2; !taken.insert(name).second; ++copy) name = stem + "-" + std::to_string(copy);
    write_file(folder / (name + ".in"), read_file(input, kMaxTestSize));
    const auto answers = answers_to(input);
    const auto answer = std::ranges::find_if(answers, [](const Path& path) { return fs::exists(path); });
    if (answer == answers.end() && !materials.solution)
      throw InputError{input.string() + " has no answer beside it; add one, or give a right program",
                       Remedy::GiveSolution};
    copied.insert(input);
    if (answer == answers.end()) continue;
    write_file(folder / (name + ".ans"), read_file(*answer, kMaxTestSize));
    copied.insert(*answer);
  }
  std::erase_if(left, [&](const Path& file) { return copied.contains(file); });
  return left;
}

}  // namespace

std::vector<Path> write_problem(const Path& folder, const Materials& materials) {
  std::string yaml = fmt::format("title: {}\nlimits:\n  time: {}\n  memory: {}\n", yaml_quoted(materials.title),
                                 materials.time, materials.memory);
  if (!materials.encoding.empty()) yaml += "encoding: " + yaml_quoted(materials.encoding) + "\n";
  std::vector<Path> left;
  if (!materials.solution && materials.inputs.empty()) {
    yaml += "reference: solution.cpp\n";
    write_file(folder / "solution.cpp", kExampleSolution);
    write_file(folder / "statement.md", "Read two integers, each at most $10^{18}$ in size, and print their sum.\n");
    write_file(folder / "tests/sample.in", "2 3\n");
    write_file(folder / "tests/large.in", "1000000000000000000 -1\n");
  } else {
    left = copy_tests(folder / "tests", materials);
  }
  if (materials.solution) {
    const std::string name = "solution" + extension_of(*materials.solution);
    yaml += "reference: " + yaml_quoted(name) + "\n";
    write_file(folder / name, read_file(*materials.solution, kMaxProgramFileSize));
  }
  write_file(folder / "problem.yaml", yaml + std::string{kMoreKeys});
  return left;
}

}  // namespace judge
