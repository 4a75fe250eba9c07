#include "judge/problem/problem.hpp"

#include <boost/regex.hpp>

#include "judge/files/archive.hpp"
#include "judge/files/encoding.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/formats.hpp"
#include "judge/problem/native.hpp"
#include "judge/problem/pairing.hpp"

namespace judge {
namespace {

using Reader = void (*)(const Path&, const Surroundings&, Problem&);

bool has_pattern(const Path& file, const char* pattern) try {
  return boost::regex_search(read_text(file, Yaml::kMaxSize), boost::regex{pattern});
} catch (const InputError&) {
  return false;
}

/// Three formats have a problem.yaml, so the folders beside it tell them apart.
Reader reader_for(const Path& folder) {
  const auto holds = [&](const char* name) {
    std::error_code unreadable;
    return fs::exists(folder / name, unreadable);
  };
  if (holds("problem.xml")) return read_polygon;
  if (holds("data/secret") && !holds("tests")) return read_icpc;
  if (holds("testdata") && !holds("tests")) return read_hydro;
  // Without tests/, a problem of our own generates them.
  if (holds("data/sample") && !holds("tests") && (holds("problem.yaml") || holds("domjudge-problem.ini")) &&
      !has_pattern(folder / "problem.yaml", R"((^|[{,]\s*)generate\s*:)"))
    return read_icpc;
  if (holds("problem.yaml")) return read_native;
  if (!may_list(folder)) return nullptr;
  for (const char* name : {"config.ini", "Config.ini"})
    if (holds(name) && has_pattern(folder / name, R"(\A\s*\d+\s*\n[^\n]*\|)")) return read_hydro;
  const bool has_tests = !tests_in_folder(folder).empty();
  for (const char* name : {"config.yaml", "config.yml"})
    if (holds(name) && (has_tests || has_pattern(folder / name, R"(\bcases\s*:[^:]*\binput\s*:)"))) return read_hydro;
  return has_tests ? read_plain : nullptr;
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

/// An interactor's input is what a solution has to find out. Our own format says by `samples` that students may see a
/// test, so there it takes something to show in its place.
void hide_interactive_samples(Problem& problem) {
  if (!problem.programs.contains(Duty::Interactor) || problem.has_exact_rules) return;
  for (TestSource& test : problem.tests)
    test.rules.secret =
        test.sample && (!problem.has_own_format || std::ranges::count(problem.shown, test.name, &Sample::name) > 0);
}

}  // namespace

void Problem::warn(std::string warning) {
  constexpr size_t kMostWarnings = 50;
  if (!warning.empty() && warnings.size() < kMostWarnings && !contains(warnings, warning))
    warnings.push_back(std::move(warning));
}

bool is_sample_name(const std::string& name) { return lower(name).starts_with("sample"); }

bool is_called(const std::string& program, const std::string& word) {
  return word == program || word == Path{program}.stem().native();
}

std::vector<SourceFile> source_files(const Path& path) {
  if (!fs::is_directory(path)) return {{path.filename(), path}};
  std::vector<SourceFile> files;
  for (const Path& file : files_below(path)) files.push_back({file.lexically_relative(path), file});
  return files;
}

std::vector<Path> files_of(const Problem& problem) {
  std::vector<Path> paths;
  for (const TestSource& test : problem.tests)
    for (const auto& path : {test.input, test.answer})
      if (path) paths.push_back(*path);
  for (const auto& [duty, program] : problem.programs)
    for (const SourceFile& file : program.files) paths.push_back(file.path);
  for (const ProgramSource& program : problem.more_validators)
    for (const SourceFile& file : program.files) paths.push_back(file.path);
  for (const auto& [language, files] : problem.supplied)
    for (const SourceFile& file : files) paths.push_back(file.path);
  append(paths, problem.shown_files);
  return paths;
}

bool is_problem(const Path& path) {
  std::error_code unreadable;
  return fs::is_directory(path, unreadable) ? reader_for(path) != nullptr
                                            : is_archive(path) && fs::exists(path, unreadable);
}

std::string id_of_problem(const Path& path) {
  const std::string name = clean_name((fs::absolute(path) / "").lexically_normal().parent_path().filename().native());
  const std::string id = without_archive_extension(name);
  const size_t system = id.rfind('$');  // Polygon's are NAME-REVISION$linux.zip.
  return id != name && system != std::string::npos ? id.substr(0, std::min(id.rfind('-', system), system)) : id;
}

Problem load_problem(const Path& path, const Surroundings& surroundings) {
  const Path folder = fs::is_regular_file(path) && is_archive(path) ? unpacked_problem(path, surroundings.cache) : path;
  const Reader read = reader_for(folder);
  if (!read) refuse_misnamed(folder / "problem.yaml");
  if (!read)
    throw InputError{path.string() + " has no problem.yaml, and is no package or folder of tests; make a problem of it",
                     Remedy::MakeProblem, Refusal::NotFound};
  Problem problem;
  problem.folder = fs::canonical(path);
  problem.root = folder;
  problem.id = id_of_problem(path);
  problem.examples = [] { return std::vector<Example>{}; };
  problem.has_own_format = read == read_native;
  problem.is_native = problem.has_own_format && folder == path;
  read(folder, surroundings, problem);
  if (problem.tests.empty()) throw InputError{path.string() + " has no tests"};
  if (problem.tests.size() > kMaxTests)
    throw InputError{path.string() + " has more than " + counted(kMaxTests, "test")};
  if (read != read_native) refuse_outside_files(problem, folder);
  hide_interactive_samples(problem);
  if (problem.title.empty()) problem.title[""] = problem.id;
  return problem;
}

}  // namespace judge
