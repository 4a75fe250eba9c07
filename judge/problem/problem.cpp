#include "judge/problem/problem.hpp"

#include "judge/files/archive.hpp"
#include "judge/files/encoding.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/formats.hpp"
#include "judge/problem/native.hpp"

namespace judge {
namespace {

using Reader = void (*)(const Path&, const Surroundings&, Problem&);

/// Three formats have a problem.yaml, so the folders beside it tell them apart.
Reader reader_for(const Path& folder) {
  const auto holds = [&](const char* name) {
    std::error_code unreadable;
    return fs::exists(folder / name, unreadable);
  };
  if (holds("problem.xml")) return read_polygon;
  if (holds("data/secret") && !holds("tests")) return read_icpc;
  if (holds("testdata") && !holds("tests")) return read_hydro;
  if (holds("problem.yaml")) return read_native;
  if (::access(folder.c_str(), R_OK) != 0 || paired_tests(folder).empty()) return nullptr;
  return holds("config.yaml") || holds("config.yml") ? read_hydro : read_plain;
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

}  // namespace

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
  for (const auto& [language, files] : problem.supplied)
    for (const SourceFile& file : files) paths.push_back(file.path);
  return paths;
}

ProgramSource program_at(const Path& path, const Languages& languages) try {
  ProgramSource program{.files = source_files(path)};
  Strings names;
  for (const SourceFile& file : program.files) names.push_back(file.name);
  if (contains(names, "build") || contains(names, "run"))
    throw InputError{"programs with their own `build` or `run` script are not supported"};
  program.language = languages.of_files(names).id;
  return program;
} catch (const InputError& error) {
  throw InputError{path.string() + ": " + error.what()};
}

void refuse_feature(const Path& file, const std::string& feature) {
  throw InputError{file.string() + ": " + feature + " is not supported, so the problem cannot be judged here"};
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
  if (!read)
    throw InputError{
        path.string() +
            " has no problem.yaml, and is no package or folder of tests; `judge problem new` makes a problem",
        Refusal::NotFound};
  Problem problem;
  problem.folder = fs::canonical(path);
  problem.id = id_of_problem(path);
  problem.examples = [] { return std::vector<Example>{}; };
  problem.is_native = read == read_native && folder == path;
  read(folder, surroundings, problem);
  if (problem.tests.empty()) throw InputError{path.string() + " has no tests"};
  if (problem.tests.size() > kMaxTests)
    throw InputError{path.string() + " has more than " + counted(kMaxTests, "test")};
  if (read != read_native) refuse_outside_files(problem, folder);
  if (problem.title.empty()) problem.title[""] = problem.id;
  return problem;
}

}  // namespace judge
