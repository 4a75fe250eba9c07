#include "judge/problem/scaffold_unit_tests.hpp"

#include <fmt/core.h>

#include "judge/language/arrange.hpp"
#include "judge/language/project.hpp"
#include "judge/problem/coursework/formats.hpp"

namespace judge {
namespace {

constexpr std::string_view kMoreKeysForCases = R"(
samples: ['*']  # Students see why these cases fail, and of the others only the verdict.
# groups:
#   - {name: basics, points: 40, tests: ['*basic*'], scoring: each}
# checks:
#   - {name: warnings, points: 5}
# manual:
#   - {name: design, points: 10}
)";

using SourceFiles = std::vector<SourceFile>;

std::string start_of_material(const SourceFile& file) {
  return read_all(open_regular(file.path, kMaxTestSize), 64 * kKiB);
}

/// Moves the files for which `is_wanted` holds out of `files`.
SourceFiles take_materials(SourceFiles& files, const std::function<bool(const SourceFile&)>& is_wanted) {
  SourceFiles taken;
  std::ranges::copy_if(files, std::back_inserter(taken), is_wanted);
  std::erase_if(files, is_wanted);
  return taken;
}

/// Empty if there is none.
std::string solution_folder_among(const SourceFiles& files) {
  for (const SourceFile& file : files)
    if (const std::string top = Path{file.name}.begin()->string();
        top != file.name && is_among(lower(top), "solution solutions reference"))
      return top + "/";
  return "";
}

/// The one that was named, or else the folder of that name, or else all the code that is not the tests'.
SourceFiles take_solution(SourceFiles& files, const Materials& materials, const Languages& languages) {
  if (materials.solution) {
    SourceFiles solution = source_files(*materials.solution);
    if (fs::is_directory(*materials.solution))
      std::erase_if(solution, [](const SourceFile& file) { return is_named_as_test(file.name); });
    const Path header = Path{*materials.solution}.replace_extension();
    for (const char* extension : {".h", ".hpp", ".hh"})
      if (const Path path = header.string() + extension; path != *materials.solution && fs::is_regular_file(path))
        append(solution, source_files(path));
    return solution;
  }
  if (const std::string folder = solution_folder_among(files); !folder.empty()) {
    SourceFiles solution = take_materials(files, [&](const SourceFile& file) { return file.name.starts_with(folder); });
    for (SourceFile& file : solution) file.name.erase(0, folder.size());
    return solution;
  }
  return take_materials(files, [&](const SourceFile& file) {
    return languages.is_code(file.name) && !is_named_as_test(file.name) && !is_framework_file(file.name);
  });
}

/// A reference that is called solution.py gets the name under which the tests import it, and so does a package.
void name_as_tests_want(UnitTestMaterials& found, const Languages& languages, bool may_be_package) {
  if (found.is_in_place || (found.framework != Framework::Unittest && found.framework != Framework::Pytest)) return;
  const Language* language = &languages.at("python");
  std::set<std::string> modules;
  bool has_dotted_import = false;
  for (const SourceFile& test : found.tests)
    for (const Mention& import : outline_of(start_of_material(test), *language).imports) {
      const std::string module = import.name.substr(0, import.name.find('.'));
      const auto provides_it = [&](const SourceFile& file) { return bare_name(file.name) == module; };
      const bool is_known =
          is_standard_module(module) || module == "pytest" || std::ranges::any_of(found.supplied, provides_it);
      if (is_known || module.empty()) continue;
      modules.insert(module);
      if (module != import.name) has_dotted_import = true;
    }
  if (modules.size() != 1) return;
  const std::string& module = *modules.begin();
  const auto is_it = [&](const SourceFile& file) {
    return file.name == module + ".py" || file.name.starts_with(module + "/");
  };
  if (std::ranges::any_of(found.solution, is_it)) return;
  if (may_be_package && (found.solution.size() > 1 || has_dotted_import))
    for (SourceFile& file : found.solution) file.name.insert(0, module + "/");
  else if (found.solution.size() == 1)
    found.solution.front().name = module + ".py";
}

bool starts_processes(const SourceFile& test) {
  const std::string source = start_of_material(test);
  return std::ranges::any_of(
      words_of("subprocess multiprocessing os.system ProcessBuilder _DEATH( _EXIT( fork( popen("),
      [&](const std::string& sign) { return has(source, sign); });
}

std::string yaml_list_of(const Strings& names) {
  Strings quoted;
  std::ranges::transform(names, std::back_inserter(quoted), yaml_quoted);
  return "[" + join(quoted, ", ") + "]";
}

/// Returns their paths in the problem's folder.
Strings place_materials(const SourceFiles& files, const Path& folder, const std::string& holder, bool is_in_place) {
  Strings paths;
  for (const SourceFile& file : files) {
    paths.push_back(is_in_place ? file.path.lexically_relative(folder).string() : holder + file.name);
    if (!is_in_place) write_file(folder / paths.back(), read_file(file.path, kMaxProgramFileSize));
  }
  return paths;
}

}  // namespace

std::optional<UnitTestMaterials> unit_tests_among(const Path& folder, const Materials& materials,
                                                  const Languages& languages) {
  UnitTestMaterials found{.is_in_place = !materials.solution && materials.inputs.empty()};
  if (found.is_in_place && (!fs::is_directory(folder) || is_problem(folder))) return {};
  SourceFiles files;
  for (const Path& path : found.is_in_place ? std::vector{folder} : materials.inputs)
    if (fs::exists(path)) append(files, source_files(path));

  std::set<Framework> frameworks;
  for (const SourceFile& file : files) {
    if (!languages.is_code(file.name) || is_framework_file(file.name)) continue;
    const auto framework = framework_used_in(file.name, start_of_material(file));
    if (!framework) continue;
    frameworks.insert(*framework);
    found.tests.push_back(file);
  }
  if (frameworks.contains(Framework::Pytest)) frameworks.erase(Framework::Unittest);  // pytest also runs its cases.
  if (frameworks.empty()) return {};
  if (frameworks.size() > 1)
    throw InputError{fmt::format("these are tests for both {} and {}; give those of one", name_of(*frameworks.begin()),
                                 name_of(*frameworks.rbegin())),
                     Remedy::GiveInputs};
  found.framework = *frameworks.begin();
  std::erase_if(
      files, [&](const SourceFile& file) { return std::ranges::count(found.tests, file.path, &SourceFile::path) > 0; });

  found.solution = take_solution(files, materials, languages);
  if (found.solution.empty())
    throw InputError{"unit tests need a right solution, which lists their cases", Remedy::GiveSolution};
  // What has the name of one of the solution's files is that file, or the stub from which students start.
  const auto is_no_help = [&](const SourceFile& file) {
    const auto has_its_name = [&](const SourceFile& own) { return name_of_file(own.name) == name_of_file(file.name); };
    return std::ranges::any_of(found.solution, has_its_name) || is_build_file(file.name) ||
           is_by_product(file.name, start_of_material(file));
  };
  std::erase_if(files, is_no_help);
  found.unused =
      take_materials(files, [](const SourceFile& file) { return is_among(extension_of(file.name), ".md .pdf .docx"); });
  found.supplied = std::move(files);
  name_as_tests_want(found, languages, materials.solution && fs::is_directory(*materials.solution));
  return found;
}

std::vector<Path> write_problem(const Path& folder, const Materials& materials, const UnitTestMaterials& found) {
  const bool in_place = found.is_in_place;
  std::string yaml = first_keys_for(materials, kUsualCaseLimits);
  yaml += fmt::format("unit_tests:\n  framework: {}\n  files: {}\n", name_of(found.framework),
                      yaml_list_of(place_materials(found.tests, folder, "", in_place)));
  const Strings solution = place_materials(found.solution, folder, "solution/", in_place);
  const std::string above = solution.front().substr(0, solution.front().size() - found.solution.front().name.size());
  yaml += "reference: " + (above.empty() ? "{source: " + yaml_list_of(solution) + ", within: .}" : yaml_quoted(above)) +
          "\n";
  if (std::ranges::any_of(found.tests, starts_processes)) yaml += "allow: [processes]\n";
  if (!found.supplied.empty())
    yaml += "files: " + yaml_list_of(place_materials(found.supplied, folder, "files/", in_place)) + "\n";
  write_file(folder / "problem.yaml", yaml + std::string{kMoreKeysForCases});

  std::vector<Path> passed_over;
  for (const SourceFile& file : found.unused) {
    if (in_place) break;
    if (is_among(lower(file.name), "readme.md statement.md"))
      write_file(folder / "statement.md", read_file(file.path, kMiB));
    else
      passed_over.push_back(file.path);
  }
  return passed_over;
}

}  // namespace judge
