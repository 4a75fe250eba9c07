// A Gradescope autograder: the folder, or the zip, with run_autograder.

#include <boost/regex.hpp>

#include "judge/files/archive.hpp"
#include "judge/files/encoding.hpp"
#include "judge/problem/coursework/formats.hpp"
#include "judge/problem/formats.hpp"
#include "judge/problem/native.hpp"

namespace judge {
namespace {

/// All that its scripts and sources say.
std::string text_of_scripts(const std::vector<SourceFile>& files, const Languages& languages) {
  std::string text;
  for (const SourceFile& file : files)
    if (languages.is_code(file.name) || extension_of(file.name) == ".sh" || !file.path.has_extension())
      text += read_all(open_regular(file.path, kMaxProgramFileSize), kMiB) + "\n";
  return text;
}

/// Students' code runs beside the autograder's files, so solutions that lie there are left out unless it uses them.
void drop_unused_solutions(std::vector<SourceFile>& files, const Languages& languages) {
  static const boost::regex kSolutionFolder{R"(\A((?:solution|reference|incorrect|incomplete)[\w-]*)/.*)",
                                            boost::regex::icase};
  std::vector<SourceFile> others = files;
  std::erase_if(others, [](const SourceFile& file) { return boost::regex_match(file.name, kSolutionFolder); });
  const std::string scripts = text_of_scripts(others, languages);
  std::erase_if(files, [&](const SourceFile& file) {
    boost::smatch match;
    if (!boost::regex_match(file.name, match, kSolutionFolder)) return false;
    const std::string name = match[1].str();
    const Strings mentions{name + "/",       "/" + name,       "from " + name,
                           "import " + name, '"' + name + '"', "'" + name + "'"};
    return std::ranges::none_of(mentions, [&](const std::string& mention) { return has(scripts, mention); });
  });
}

Strings found_in(const std::string& text, const boost::regex& pattern) {
  Strings all;
  for (boost::sregex_iterator found{text.begin(), text.end(), pattern}, end; found != end; ++found)
    if (!contains(all, (*found)[1].str())) all.push_back((*found)[1].str());
  return all;
}

}  // namespace

std::optional<Path> gradescope_folder_in(const Path& folder) {
  std::error_code unreadable;
  for (const Path& candidate : {folder, folder / "src"})
    if (fs::is_regular_file(candidate / "run_autograder", unreadable)) return candidate;
  return {};
}

void set_autograder_points(double points, Rules& rules) {
  Group& autograder = rules.scoring.members.front();
  rules.scoring.points += points - autograder.points;
  autograder.points = points;
  rules.task.autograder.knows_points = true;
}

void read_gradescope(const Path& folder, const Surroundings& surroundings, Problem& problem) {
  static const boost::regex kSubmittedFile{R"(/autograder/submission/([\w./-]+\.\w+))"};
  static const boost::regex kClone{R"(^[^#\n]*\bgit clone [^\n]* (?:/autograder/)?([\w-][\w.-]*)/?[ \t]*$)"};
  constexpr Limits kUsualLimits{.time = std::chrono::minutes{5}, .memory = 2 * kGiB};
  const Path source = gradescope_folder_in(folder).value();
  TaskRules& task = problem.rules.task;
  set_given_limits(surroundings, kUsualLimits, problem);
  task.kind = TaskKind::Gradescope;
  task.autograder.title = problem.title.empty() ? problem.id : translated(problem.title);
  problem.tests = {{.name = "autograder", .answer_text = ""}};
  problem.rules.scoring = {.points = kUsualFullScore, .members = {{.points = kUsualFullScore, .test = 0}}};

  std::vector<SourceFile> files = source_files(source);
  std::erase_if(files, [&](const SourceFile& file) {
    const bool is_own_zip = is_archive(file.path) && !has(file.name, "/");
    return !fs::is_regular_file(file.path) || is_own_zip || is_of_the_problem(file.path, problem);
  });
  drop_unused_solutions(files, surroundings.languages);
  problem.task_files[FileRole::Autograder] = files;

  if (!problem.programs.contains(ProgramKind::Reference) && !files_below(source / "solution").empty())
    set_reference(source_files(source / "solution"), surroundings.languages, problem);
  if (task.solution_files.empty())
    task.solution_files = found_in(read_own_text(source / "run_autograder", kMiB, problem), kSubmittedFile);
  if (fs::is_regular_file(source / "setup.sh")) {
    const std::string setup = read_own_text(source / "setup.sh", kMiB, problem);
    add_packages_installed_by(setup, source, problem);
    task.autograder.clones = found_in(setup, kClone);
  }
}

}  // namespace judge
