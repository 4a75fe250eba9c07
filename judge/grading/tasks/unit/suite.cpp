#include "judge/grading/tasks/unit/suite.hpp"

#include <boost/regex.hpp>
#include "judge/language/arrange.hpp"
#include "judge/language/file_tree.hpp"
#include "judge/language/libraries.hpp"
#include "judge/language/source_text.hpp"
#include "judge/language/tokens.hpp"

namespace judge {
namespace {

using Origin = SuiteFile::Origin;

SuiteFile examined_for_suite(File file, Origin origin, const Attempted& attempted) {
  const Languages& languages = attempted.judgehost.languages();
  SuiteFile examined{{.path = file.name, .language = languages.of_file(file.name)}, origin};
  examined.is_header = !examined.language && languages.is_code(file.name);
  examined.supplied = origin != Origin::Solution;
  examined.text = std::move(file.bytes);
  if (!examined.is_code() || (is_framework_file(file.name) && examined.is_header)) return examined;
  if (examined.supplied && !examined.has_syntax(Syntax::Python))
    examined.text = source_text({.name = file.name, .bytes = examined.text}, attempted.revision.rules.encoding);
  examined.outline =
      examined.language ? outline_of(examined.text, *examined.language) : outline_of_header(examined.text);
  return examined;
}

/// Whether a file of the solution's would stand in for a part of the framework or of the driver.
bool poses_as_framework(const SuiteFile& file) {
  const std::string& package = file.outline.package;
  const bool has_junits_name = file.has_syntax(Syntax::Java) &&
                               is_among(bare_name(file.path), "Test Assert Assertions Assume Before After TestCase");
  const bool is_in_reserved_package =
      std::ranges::any_of(words_of("judge.driver org.junit junit org.hamcrest org.opentest4j"),
                          [&](const std::string& own) { return (package + ".").starts_with(own + "."); });
  return is_framework_file(file.path) || has_junits_name || is_in_reserved_package ||
         (file.path + "/").starts_with(kDriverFolder) || (file.path + "/").starts_with(kLibraryFolder);
}

/// An IDE puts a class in a package of its own choice. Its line is changed to the reference's, and no other line moves.
void move_to_references_packages(Files& own, const Attempted& attempted) {
  static const boost::regex kPackage{R"(^[ \t]*package[ \t]+[\w.]+[ \t]*;)"};
  const auto package_line = [](const std::string& source) {
    boost::smatch line;
    return boost::regex_search(source, line, kPackage) ? line.str() : "";
  };
  const Revision& revision = attempted.revision;
  if (revision.rules.task.framework != Framework::Junit || !revision.programs.contains(ProgramKind::Reference)) return;
  std::map<std::string, std::string> changes;
  for (const File& right : read_stored(attempted.judgehost, revision.programs.at(ProgramKind::Reference).files))
    if (const auto found = std::ranges::find(own, right.name, &File::name);
        found != own.end() && right.name.ends_with(".java"))
      changes.try_emplace(package_line(found->bytes), package_line(right.bytes));
  const bool has_one_package =
      changes.size() == 1 && std::ranges::all_of(revision.rules.task.solution_files, [&](const std::string& name) {
        return folder_of(name) == folder_of(revision.rules.task.solution_files.front());
      });
  if (!has_one_package) return;
  const auto& [from, to] = *changes.begin();
  for (File& file : own) {
    if (!file.name.ends_with(".java") || package_line(file.bytes) != from) continue;
    file.bytes.replace(file.bytes.find(from), from.size(), to);
  }
}

}  // namespace

std::optional<CaseReport> report_in(const std::string& output, const std::string& secret) {
  const size_t start = output.find(secret + " ");
  if (start == std::string::npos) return {};
  const size_t word = start + secret.size() + 1;
  const size_t line_end = output.find('\n', word);
  if (line_end == std::string::npos) return {};
  const auto end = parse_name<CaseEnd>(output.substr(word, line_end - word));
  if (!end) return {};
  return CaseReport{.end = *end, .message = output.substr(line_end + 1)};
}

std::vector<SuiteFile> files_of_suite(const Attempted& attempted) {
  Judgehost& judgehost = attempted.judgehost;
  const Revision& revision = attempted.revision;
  const Strings& wanted = revision.rules.task.solution_files;
  const std::vector<StoredFile> tests = revision.files_for(FileRole::UnitTests);
  std::vector<StoredFile> teachers = tests;
  append(teachers, supplied_for(revision, judgehost.languages().at(attempted.language)));

  std::vector<SuiteFile> files;
  FileTree taken;
  for (const StoredFile& file : teachers) {
    if (!taken.add(file)) continue;
    const Origin origin =
        std::ranges::count(tests, file.name, &StoredFile::name) > 0 ? Origin::Tests : Origin::Supplied;
    files.push_back(examined_for_suite(read_stored(judgehost, {file}).front(), origin, attempted));
  }
  Files solution = solution_beside(attempted, teachers);
  move_to_references_packages(solution, attempted);
  for (File& own : solution) {
    SuiteFile file = examined_for_suite(std::move(own), Origin::Solution, attempted);
    const auto has_its_name = [&](const StoredFile& other) {
      return name_of_file(other.name) == name_of_file(file.path);
    };
    const bool is_copy =
        file.is_code() && bare_name(file.path) != "__init__" && std::ranges::any_of(teachers, has_its_name);
    const bool is_unwanted = !contains(wanted, file.path) && (is_copy || poses_as_framework(file));
    if (!is_unwanted && taken.add({.name = file.path})) files.push_back(std::move(file));
  }

  Project::Positions starts;
  for (size_t i = 0; i < files.size(); ++i)
    if (files[i].supplied || contains(wanted, files[i].path)) starts.push_back(i);
  const std::vector<bool> reached = project_of_suite(files).reach(starts);
  for (size_t i = 0; i < files.size(); ++i) files[i].is_used = reached[i];
  return files;
}

Project project_of_suite(const std::vector<SuiteFile>& files) {
  std::vector<const ProjectFile*> members;
  members.reserve(files.size());
  for (const SuiteFile& file : files) members.push_back(&file);
  return Project{members};
}

StoredFile stored_driver(Judgehost& judgehost, const Path& name, const std::string& folder) {
  const std::string text = read_file(judgehost.installation().drivers() / name, kMiB);
  return {.name = folder + name.filename().string(), .content = judgehost.cache().put(text)};
}

}  // namespace judge
