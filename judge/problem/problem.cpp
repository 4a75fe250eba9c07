#include "judge/problem/problem.hpp"

#include <boost/regex.hpp>

#include "judge/files/archive.hpp"
#include "judge/files/confinement.hpp"
#include "judge/files/encoding.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/coursework/formats.hpp"
#include "judge/problem/coursework/tool_tests.hpp"
#include "judge/problem/formats.hpp"
#include "judge/problem/made_inputs.hpp"
#include "judge/problem/native.hpp"
#include "judge/problem/output_only.hpp"
#include "judge/problem/pairing.hpp"
#include "judge/problem/statement/files.hpp"
#include "judge/problem/uploaded.hpp"

namespace judge {
namespace {

using Reader = void (*)(const Path&, const Surroundings&, Problem&);

bool has_pattern(const Path& file, const char* pattern) try {
  return boost::regex_search(read_text(file, Yaml::kMaxSize), boost::regex{pattern});
} catch (const InputError&) {
  return false;
}

bool has_entry_named(const Path& folder, const char* name) {
  std::error_code unreadable;
  return fs::exists(folder / name, unreadable);
}

/// For a folder without tests/. A problem of our own can lack that too, but then it generates its tests.
bool is_icpc_with_only_samples(const Path& folder) {
  constexpr const char* kGenerateKey = R"((^|[{,]\s*)generate\s*:)";
  if (!has_entry_named(folder, "data/sample")) return false;
  const bool has_settings = has_entry_named(folder, "problem.yaml") || has_entry_named(folder, "domjudge-problem.ini");
  return has_settings && !has_pattern(folder / "problem.yaml", kGenerateKey);
}

/// Other programs have files of these names too, so it takes Hydro's content, or tests beside the file.
bool has_hydro_config(const Path& folder, bool has_tests) {
  static constexpr const char* kCountAndFirstTest = R"(\A\s*\d+\s*\n[^\n]*\|)";
  static constexpr const char* kCaseWithInput = R"(\bcases\s*:[^:]*\binput\s*:)";
  const auto is_hydro_ini = [&](const char* name) {
    return has_entry_named(folder, name) && has_pattern(folder / name, kCountAndFirstTest);
  };
  const auto is_hydro_yaml = [&](const char* name) {
    return has_entry_named(folder, name) && (has_tests || has_pattern(folder / name, kCaseWithInput));
  };
  return is_hydro_ini("config.ini") || is_hydro_ini("Config.ini") || is_hydro_yaml("config.yaml") ||
         is_hydro_yaml("config.yml");
}

/// Null if the folder is no problem. Three formats have a problem.yaml, so the folders beside it tell them apart.
Reader reader_for(const Path& folder) {
  if (has_entry_named(folder, "problem.xml")) return read_polygon;
  if (!has_entry_named(folder, "tests")) {
    if (has_entry_named(folder, "data/secret")) return read_icpc;
    if (has_entry_named(folder, "testdata")) return read_hydro;
    if (is_icpc_with_only_samples(folder)) return read_icpc;
  }
  if (has_entry_named(folder, "problem.yaml")) return read_native;
  if (!may_list(folder)) return nullptr;
  const bool has_tests = !tests_in_folder(folder).empty();
  if (has_hydro_config(folder, has_tests)) return read_hydro;
  if (has_tests) return read_plain;
  if (has_entry_named(folder, kExercismSettings)) return read_exercism;
  if (has_entry_named(folder, kClassroomSettings)) return read_github_classroom;
  if (gradescope_folder_in(folder)) return read_gradescope;
  return has_shell_tests(folder / "tests") ? read_shell_tests : nullptr;
}

/// Someone else's package must not get this machine's files shown as its samples.
void refuse_outside_files(const Problem& problem, const Path& root) {
  const std::string inside = fs::canonical(root) / "";
  for (const Path& path : files_of(problem)) {
    std::error_code error;
    const std::string real = fs::canonical(path, error);
    if (error) throw InputError{path.string() + " is missing, or is a link that leads nowhere"};
    if (!real.starts_with(inside))
      throw InputError{path.string() + " leads outside the package; put the file itself there"};
  }
}

/// An interactor's input is what a solution has to find out, so a sample's files are kept from students. In our own
/// format the author has chosen to show the samples, so one is hidden only if there is a dialogue to show instead.
void hide_interactive_samples(Problem& problem) {
  if (!problem.programs.contains(ProgramKind::Interactor) || problem.has_exact_rules) return;
  for (TestSource& test : problem.tests) {
    const bool has_stand_in = std::ranges::find(problem.shown, test.name, &Sample::name) != problem.shown.end();
    test.rules.secret = test.sample && (has_stand_in || !problem.has_own_format);
  }
}

}  // namespace

void Problem::warn(std::string warning) {
  constexpr size_t kMostWarnings = 50;
  if (!warning.empty() && warnings.size() < kMostWarnings && !contains(warnings, warning))
    warnings.push_back(std::move(warning));
}

bool Problem::has_checker_or_interactor() const {
  return programs.contains(ProgramKind::Checker) || programs.contains(ProgramKind::Interactor);
}

bool is_sample_name(const std::string& name) { return lower(name).starts_with("sample"); }

bool is_called(const std::string& program, const std::string& word) {
  return word == program || word == Path{program}.stem().native();
}

std::vector<SourceFile> source_files(const Path& path) {
  Confinement::check(path);
  if (!fs::is_directory(path)) return {{path.filename(), path}};
  std::vector<SourceFile> files;
  for (const Path& file : files_below(path)) files.push_back({file.lexically_relative(path), file});
  return files;
}

std::vector<Path> files_of(const Problem& problem) {
  std::vector<Path> paths;
  const auto add = [&](const std::vector<SourceFile>& files) {
    for (const SourceFile& file : files) paths.push_back(file.path);
  };
  for (const TestSource& test : problem.tests) {
    if (test.input) paths.push_back(*test.input);
    if (test.answer) paths.push_back(*test.answer);
    if (test.errors) paths.push_back(*test.errors);
    add(test.files);
    add(test.expected);
    append(paths, test.read_files);
  }
  for (const auto& [kind, program] : problem.programs) add(program.files);
  for (const ProgramSource& program : problem.more_validators) add(program.files);
  for (const ProgramSource& program : problem.accepted) add(program.files);
  for (const auto& [language, files] : problem.supplied) add(files);
  for (const auto& [role, files] : problem.task_files) add(files);
  add(problem.statement_files);
  append(paths, problem.shown_files);
  return paths;
}

bool is_problem(const Path& path) {
  std::error_code unreadable;
  if (fs::is_directory(path, unreadable)) return reader_for(path) != nullptr;
  return is_archive(path) && fs::exists(path, unreadable);
}

bool is_unmistakable_problem(const Path& path) {
  if (!is_problem(path)) return false;
  return !fs::is_directory(path) || reader_for(path) != read_plain || !standard_tests(path).empty();
}

ProblemFormat format_of_problem(const Path& folder) {
  const Reader read = reader_for(folder);
  if (read == read_native) return ProblemFormat::Own;
  if (read == read_icpc) return ProblemFormat::Icpc;
  if (read == read_polygon) return ProblemFormat::Polygon;
  if (read == read_hydro) return ProblemFormat::Hydro;
  if (read == read_plain) return ProblemFormat::Plain;
  return read ? ProblemFormat::Coursework : ProblemFormat::None;
}

std::string id_of_problem(const Path& path) {
  const std::string name = clean_name(normal_absolute_path(path).filename().native());
  std::string id = without_archive_extension(name);
  const bool is_archive_name = id != name;
  // Polygon calls its archives NAME-REVISION$linux.zip.
  const size_t dollar = id.rfind('$');
  if (!is_archive_name || dollar == std::string::npos) return id;
  const size_t dash = id.rfind('-', dollar);
  return id.substr(0, dash == std::string::npos ? dollar : dash);
}

Problem load_problem(const Path& path, const Surroundings& surroundings) {
  const Path folder = fs::is_regular_file(path) && is_archive(path) ? unpacked_problem(path, surroundings.cache) : path;
  const Reader read = reader_for(folder);
  if (!read) {
    refuse_misnamed(folder / "problem.yaml");
    throw InputError{path.string() + " has no problem.yaml, and is no package or folder of tests; make a problem of it",
                     Remedy::MakeProblem, Refusal::NotFound};
  }
  Problem problem;
  problem.folder = fs::canonical(path);
  problem.root = folder;
  problem.id = id_of_problem(path);
  problem.examples = [] { return std::vector<Example>{}; };
  problem.has_own_format = read == read_native;
  problem.is_native = problem.has_own_format && folder == path;
  std::optional<Confinement> confinement;
  if (is_uploaded(folder)) confinement.emplace(std::vector{folder, surroundings.plugins});
  read(folder, surroundings, problem);
  if (problem.tests.empty() && !problem.add_cases) throw InputError{path.string() + " has no tests"};
  if (problem.tests.size() > kMaxTests)
    throw InputError{path.string() + " has more than " + counted(kMaxTests, "test")};
  if (problem.rules.task.is_output_only()) name_answer_files(problem);
  if (confinement) check_uploaded(problem, surroundings);
  if (!problem.has_own_format) refuse_outside_files(problem, folder);
  hide_interactive_samples(problem);
  if (problem.rules.task.has_plain_runs() && !problem.programs.contains(ProgramKind::Interactor))
    problem.accepted = accepted_examples(problem, surroundings.languages);
  StatementFiles{problem}.add_referenced();
  if (problem.title.empty()) problem.title[""] = problem.id;
  return problem;
}

}  // namespace judge
