#include "judge/problem/scaffold.hpp"

#include <fmt/core.h>

#include <set>

#include "judge/files/new_folder.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/problem/pairing.hpp"
#include "judge/problem/scaffold_unit_tests.hpp"
#include "judge/problem/warnings.hpp"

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

std::vector<Path> files_at(const Path& path) { return fs::is_directory(path) ? files_below(path) : std::vector{path}; }

/// All but the documents, the answers, and what lies beside .in files without being a whole test.
std::vector<TestSource> tests_in_materials_folder(const Path& folder) {
  std::vector<Path> files = files_below(folder);
  if (!std::ranges::all_of(files, is_document_or_clutter)) std::erase_if(files, is_document_or_clutter);
  std::vector<TestSource> tests = pair_with_answers(files);

  std::set<Path> standard_inputs;
  for (const TestSource& test : standard_tests(folder)) standard_inputs.insert(*test.input);
  const auto is_in_file = [](const Path& file) { return extension_of(file) == ".in"; };
  const bool has_in_files = std::ranges::any_of(files, is_in_file);
  const bool has_answers = std::ranges::any_of(tests, [](const TestSource& test) { return test.answer.has_value(); });
  std::erase_if(tests, [&](const TestSource& test) {
    if (is_in_file(*test.input) || standard_inputs.contains(*test.input)) return false;
    return has_in_files || (has_answers && !test.answer && has_answer_name(*test.input));
  });
  return tests;
}

std::vector<TestSource> tests_among(const Materials& materials) {
  std::vector<Path> files;
  for (const Path& path : materials.inputs) {
    if (!fs::is_directory(path)) {
      files.push_back(path);
      continue;
    }
    for (const TestSource& test : tests_in_materials_folder(path)) files.push_back(*test.input);
  }
  std::vector<TestSource> tests = pair_with_answers(files);
  std::erase_if(tests, [&](const TestSource& test) {
    std::error_code missing;
    return materials.solution && fs::equivalent(*test.input, *materials.solution, missing);
  });
  if (tests.empty()) throw InputError{"there are no test inputs; name files or a folder of them", Remedy::GiveInputs};
  name_after_inputs(tests);
  return tests;
}

/// Returns the files that it passed over.
std::vector<Path> copy_tests(const Path& folder, const Materials& materials) {
  std::vector<Path> passed_over;
  for (const Path& path : materials.inputs) append(passed_over, files_at(path));
  std::set<Path> copied;
  const auto copy = [&](const Path& file, const std::string& name) {
    write_file(folder / name, read_file(file, kMaxTestSize));
    copied.insert(file);
  };
  for (const TestSource& test : tests_among(materials)) {
    copy(*test.input, test.name + ".in");
    if (test.answer)
      copy(*test.answer, test.name + ".ans");
    else if (!materials.solution)
      throw InputError{test.input->string() + " has no answer beside it; add one, or give a right program",
                       Remedy::GiveSolution};
  }
  std::erase_if(passed_over, [&](const Path& file) { return copied.contains(file); });
  return passed_over;
}

}  // namespace

std::string yaml_quoted(const std::string& text) { return "'" + replace_all(printable(text), "'", "''") + "'"; }

std::string first_keys_for(const Materials& materials, const Limits& usual) {
  std::string yaml =
      fmt::format("title: {}\nlimits:\n  time: {}\n  memory: {}\n", yaml_quoted(materials.title),
                  materials.time.empty() ? fmt::format("{}s", usual.time / std::chrono::seconds{1}) : materials.time,
                  materials.memory.empty() ? fmt::format("{}MB", usual.memory / kMiB) : materials.memory);
  if (!materials.encoding.empty()) yaml += "encoding: " + yaml_quoted(materials.encoding) + "\n";
  return yaml;
}

std::vector<Path> write_problem(const Path& folder, const Materials& materials) {
  if (materials.solution && fs::is_directory(*materials.solution))
    throw InputError{materials.solution->string() +
                     " is a folder, which only unit tests take as their solution; name one source file"};
  std::string yaml = first_keys_for(materials, {.time = std::chrono::seconds{1}, .memory = 256 * kMiB});
  std::vector<Path> passed_over;
  if (!materials.solution && materials.inputs.empty()) {
    yaml += "reference: solution.cpp\n";
    write_file(folder / "solution.cpp", kExampleSolution);
    write_file(folder / "statement.md", "Read two integers, each at most $10^{18}$ in size, and print their sum.\n");
    write_file(folder / "tests/sample.in", "2 3\n");
    write_file(folder / "tests/large.in", "1000000000000000000 -1\n");
  } else {
    passed_over = copy_tests(folder / "tests", materials);
  }
  if (materials.solution) {
    const std::string name = "solution" + extension_of(*materials.solution);
    yaml += "reference: " + yaml_quoted(name) + "\n";
    write_file(folder / name, read_file(*materials.solution, kMaxProgramFileSize));
  }
  write_file(folder / "problem.yaml", yaml + std::string{kMoreKeys});
  return passed_over;
}

Scaffolded scaffold_problem(const Path& folder, const Materials& materials, const Languages& languages,
                            const std::function<void(const Scaffolded&)>& prove) {
  const bool folder_existed = fs::exists(folder);
  const std::optional<UnitTestMaterials> unit_tests = unit_tests_among(folder, materials, languages);
  const bool is_in_place = unit_tests && unit_tests->is_in_place;
  if (!is_in_place) require_new_or_empty(folder);
  try {
    const std::vector<Path> unused =
        unit_tests ? write_problem(folder, materials, *unit_tests) : write_problem(folder, materials);
    Scaffolded made{.has_unit_tests = unit_tests.has_value()};
    if (!unused.empty()) made.warning = ignored_files_warning(unused, unused.front().parent_path(), languages);
    if (prove) prove(made);
    return made;
  } catch (...) {
    if (is_in_place)
      fs::remove(folder / "problem.yaml");
    else if (folder_existed)
      std::ranges::for_each(entries_of(folder), sandbox::remove_tree);
    else
      sandbox::remove_tree(folder);
    throw;
  }
}

}  // namespace judge
