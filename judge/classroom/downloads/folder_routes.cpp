#include "judge/classroom/downloads/folder_routes.hpp"

#include "judge/classroom/downloads/problem_names.hpp"
#include "judge/classroom/people/names.hpp"
#include "judge/language/arrange.hpp"
#include "judge/language/outline.hpp"
#include "judge/language/project.hpp"
#include "judge/language/source_text.hpp"
#include "judge/language/tokens.hpp"
#include "judge/language/tool_files.hpp"

namespace judge {
namespace {

using FilePositions = std::vector<size_t>;

std::string parent_folder(const std::string& folder) { return folder_of(folder.substr(0, folder.size() - 1)); }

/// The problem that the outermost of a file's folders is exactly named after; empty for none.
std::string problem_folder_of(const RoutedFile& file, const Strings& problems) {
  for (const std::string& folder : split(folder_of(file.path), '/')) {
    const auto problem = std::ranges::find(problems, folded(without_archive_extension(folder)), folded);
    if (problem != problems.end()) return *problem;
  }
  return "";
}

/// All of them, unless the work is filed in a folder for each problem.
FilePositions files_for_only_problem(const std::vector<RoutedFile>& files, const IntakeOptions& options) {
  const std::string& chosen = options.chosen.front();
  Strings folders;
  std::set<std::string> folders_with_work;
  for (const RoutedFile& file : files) {
    folders.push_back(problem_folder_of(file, options.problems));
    if (is_any_code(file.path, options.languages) || is_part_of_build(file.path))
      folders_with_work.insert(folders.back());
  }
  const bool student_filed_it = folders_with_work.contains(chosen) && !folders_with_work.contains("");
  FilePositions own;
  for (size_t i = 0; i < files.size(); ++i) {
    const ReceivedFile& received = *files[i].received;
    const bool is_filed = student_filed_it || received.placement->filed_by_problem;
    const bool is_for_another = is_filed && !folders[i].empty() && folders[i] != chosen;
    if (!is_for_another || received.mapped_to) own.push_back(i);
  }
  return own;
}

/// Shares one attempt's files out among several problems.
class FolderRouter {
 public:
  FolderRouter(const std::vector<RoutedFile>& files, const IntakeOptions& options)
      : files_{files}, options_{options}, names_{options.problems}, chosen_names_{options.chosen} {
    Strings paths;
    paths.reserve(files.size());
    for (const RoutedFile& file : files) paths.push_back(file.path);
    is_tools_ = find_tool_files(paths);
  }

  FolderRoutes route() && {
    find_build_files();
    find_wanted_sources();
    for (size_t file = 0; file < files_.size(); ++file) place(file);
    for (const std::string& problem : options_.chosen) take_from_other_folders(problem);
    std::erase_if(claims_, [&](const auto& claim) { return !is_handed_in(claim.first); });
    for (const auto& [problem, claimed] : claims_) {
      note_folders_of(problem);
      if (takes_folder(problem)) routes_.files[problem] = {claimed.begin(), claimed.end()};
    }
    for (const size_t file : unplaced_) send_along(file);
    for (auto& [problem, own] : routes_.files) std::ranges::sort(own);
    return std::move(routes_);
  }

 private:
  [[nodiscard]] bool takes_folder(const std::string& problem) const { return options_.whole_folders.contains(problem); }
  [[nodiscard]] bool is_graded(const std::string& problem) const {
    return options_.chosen.empty() || contains(options_.chosen, problem);
  }
  [[nodiscard]] bool is_code(size_t file) const { return is_any_code(files_[file].path, options_.languages); }

  [[nodiscard]] bool is_answer_for(const std::string& problem, size_t file) const {
    return takes_folder(problem) && options_.whole_folders.at(problem).is_answer(files_[file].path);
  }

  [[nodiscard]] bool is_work_for(const std::string& problem, size_t file) const {
    const std::string& path = files_[file].path;
    const ReceivedFile& received = *files_[file].received;
    if (!takes_folder(problem)) return options_.languages.is_code(path);
    const bool is_script = received.bytes && received.bytes->starts_with("#!");
    return received.mapped_to || is_script || is_part_of_build(path) ||
           options_.whole_folders.at(problem).is_work(path, options_.languages);
  }

  [[nodiscard]] bool is_handed_in(const std::string& problem) const {
    const auto is_work = [&](size_t file) { return is_work_for(problem, file); };
    return claims_.contains(problem) && std::ranges::any_of(claims_.at(problem), is_work);
  }

  void find_build_files() {
    constexpr size_t kMostText = 64 * kKiB;
    for (const RoutedFile& file : files_) {
      if (!is_build_file(file.path)) continue;
      build_folders_.insert(folder_of(file.path));
      if (file.received->bytes) build_text_ += file.received->bytes->substr(0, kMostText - build_text_.size());
    }
  }

  /// Where no problem is chosen, a `main.cpp` or a `util.h` must not make an entry for any problem that has one.
  void find_wanted_sources() {
    const auto is_there = [&](const std::string& name) {
      return std::ranges::any_of(files_, [&](const RoutedFile& file) { return could_be_called(name, file.path); });
    };
    const auto is_main = [](const std::string& name) { return lower(bare_name(name)) == "main"; };
    for (const auto& [problem, wanted] : options_.whole_folders) {
      Strings sources = wanted.sources(options_.languages);
      const bool is_recognised = !std::ranges::all_of(sources, is_main) && std::ranges::all_of(sources, is_there);
      if (!options_.chosen.empty() || is_recognised) sources_[problem] = std::move(sources);
    }
  }

  [[nodiscard]] Strings problems_that_want(size_t file) const {
    const std::string& path = files_[file].path;
    Strings exactly;
    Strings roughly;
    for (const auto& [problem, sources] : sources_) {
      const auto is_it = [&](const std::string& name) { return folder_that_has(name, path).has_value(); };
      const auto could_be_it = [&](const std::string& name) { return could_be_called(name, path); };
      if (std::ranges::any_of(sources, is_it)) exactly.push_back(problem);
      if (std::ranges::any_of(sources, could_be_it)) roughly.push_back(problem);
    }
    // Where no problem is chosen, a `1.txt` must not make an entry for every output-only one.
    for (const std::string& problem : options_.chosen)
      if (is_answer_for(problem, file)) roughly.push_back(problem);
    return exactly.empty() ? roughly : exactly;
  }

  /// Of those that are graded.
  Strings problems_in_name(size_t file) {
    const Placement& placement = *files_[file].received->placement;
    const bool may_be_renamed = !placement.upload.empty() && placement.parts.size() == 1;
    Strings named = names_.named_by({placement.parts.back()}, may_be_renamed);
    std::erase_if(named, [&](const std::string& problem) { return !is_graded(problem); });
    return named;
  }

  Strings problems_by_file_name(size_t file) {
    Strings named = problems_in_name(file);
    Strings wanting = problems_that_want(file);
    if (wanting.empty()) return named;
    if (named.size() == 1 && contains(wanting, named.front())) return named;
    return wanting;
  }

  [[nodiscard]] bool has_folder_named_after(size_t file, const std::string& problem) const {
    return !problem_folder_of(files_[file], {problem}).empty();
  }

  Strings problems_by_folder(size_t file) {
    const Placement& placement = *files_[file].received->placement;
    const Strings folders{placement.parts.begin(), placement.parts.end() - 1};
    if (folders.empty()) return {};
    const bool may_be_renamed = !placement.upload.empty();
    const Strings chosen = chosen_names_.named_by(folders, may_be_renamed);

    // A project may have a part that is named like some other problem of the course.
    const bool is_in_project =
        chosen.size() == 1 && takes_folder(chosen.front()) && has_folder_named_after(file, chosen.front());
    return is_in_project ? chosen : names_.named_by(folders, may_be_renamed);
  }

  void place(size_t file) {
    const std::optional<std::string>& mapped_to = files_[file].received->mapped_to;
    const Strings by_folder = mapped_to ? Strings{*mapped_to} : problems_by_folder(file);
    if (is_tools_[file] && !mapped_to) {
      unplaced_.insert(file);
    } else if (by_folder.size() == 1) {
      claims_[by_folder.front()].insert(file);
      if (takes_folder(by_folder.front())) routes_.reserved.insert(file);
      if (!mapped_to) in_folders_.push_back(file);
    } else {
      place_by_name(file);
    }
  }

  void place_by_name(size_t file) {
    const Strings problems = problems_by_file_name(file);
    if (problems.size() == 1 && (takes_folder(problems.front()) || is_code(file))) {
      claims_[problems.front()].insert(file);
      const auto takes_a_folder = [&](const std::string& problem) { return takes_folder(problem); };
      if (takes_folder(problems.front()) && std::ranges::all_of(problems_in_name(file), takes_a_folder))
        routes_.reserved.insert(file);
      return;
    }
    unplaced_.insert(file);
    if (problems.size() > 1 && (is_code(file) || is_answer_for(problems.back(), file)))
      routes_.in_doubt[file] = problems;
  }

  /// One archive or repository that is named after the first problem may hold the work for all of them.
  void take_from_other_folders(const std::string& problem) {
    if (is_handed_in(problem)) return;
    for (const size_t file : in_folders_) {
      if (!is_code(file) || problems_by_file_name(file) != Strings{problem}) continue;
      claims_[problem].insert(file);
      if (!takes_folder(problem)) routes_.reserved.erase(file);
    }
    if (!is_handed_in(problem)) return;
    // What lies beside those files may then go along.
    for (const size_t file : in_folders_)
      if (problems_by_file_name(file).empty()) unplaced_.insert(file);
  }

  /// Notes every folder that leads to one of the problem's files, and the folder of its project.
  void note_folders_of(const std::string& problem) {
    const std::set<size_t>& claimed = claims_.at(problem);
    std::string shared = folder_of(files_[*claimed.begin()].path);
    for (const size_t file : claimed) {
      shared = common_folder(shared, files_[file].path);
      for (std::string folder = folder_of(files_[file].path); !folder.empty(); folder = parent_folder(folder))
        problems_below_[folder].insert(problem);
    }
    problems_below_[""].insert(problem);
    project_folders_[problem] = project_folder_around(shared);
  }

  /// The nearest folder with a build file, or the one above `src`, or else the folder itself.
  [[nodiscard]] std::string project_folder_around(const std::string& start) const {
    for (std::string folder = start; !folder.empty(); folder = parent_folder(folder)) {
      if (build_folders_.contains(folder)) return folder;
      const std::string name = lower(name_of_file(folder.substr(0, folder.size() - 1)));
      if (is_among(name, "src source include")) return parent_folder(folder);
    }
    return build_folders_.contains("") ? "" : start;
  }

  /// To the problems whose files are nearest. Code must also be inside the project's folder.
  void send_along(size_t file) {
    if (claims_.empty()) return;
    const std::string& path = files_[file].path;
    std::string folder = folder_of(path);
    while (!problems_below_.contains(folder)) folder = parent_folder(folder);
    const Strings wanting = problems_that_want(file);
    for (const std::string& problem : problems_below_.at(folder)) {
      if (!takes_folder(problem) || claims_.at(problem).contains(file)) continue;
      if (!wanting.empty() && !contains(wanting, problem)) continue;
      if (is_code(file) && !path.starts_with(project_folders_.at(problem))) continue;
      routes_.files[problem].push_back(file);
      if (wanting.empty() && is_stray_program(file, problem)) routes_.strays.push_back(file);
    }
  }

  /// A program that names none of the problem's files, and that no build file names.
  bool is_stray_program(size_t file, const std::string& problem) {
    constexpr size_t kMostExamined = 2 * kMaxSubmissionFiles;
    const std::string& path = files_[file].path;
    const std::string* bytes = files_[file].received->bytes;
    const Language* language = options_.languages.of_file(path);
    if (!language || !bytes || is_tools_[file] || is_named_as_test(path)) return false;
    ++programs_examined_;
    if (programs_examined_ > kMostExamined || claims_.at(problem).size() > kMostExamined) return false;
    const std::string text = clean_text(bytes->substr(0, kMaxSubmissionSize));
    if (!outline_of(text, *language).has_main) return false;
    const auto is_used = [&](size_t own) { return has(text, bare_name(files_[own].path)); };

    return std::ranges::none_of(claims_.at(problem), is_used) && !has(build_text_, bare_name(path));
  }

  const std::vector<RoutedFile>& files_;
  const IntakeOptions& options_;
  ProblemNames names_, chosen_names_;
  std::vector<bool> is_tools_;
  FilePositions in_folders_;  ///< Those in a folder that is named after a problem.
  std::set<size_t> unplaced_;
  std::set<std::string> build_folders_;  ///< Those that have a build file.
  std::string build_text_;               ///< The start of what the build files say.
  size_t programs_examined_ = 0;

  // These are by problem.
  std::map<std::string, Strings> sources_;          ///< The names by which its files are known.
  std::map<std::string, std::set<size_t>> claims_;  ///< Also of problems that take only a program.
  std::map<std::string, std::string> project_folders_;

  std::map<std::string, std::set<std::string>> problems_below_;  ///< By folder.
  FolderRoutes routes_;
};

}  // namespace

FolderRoutes route_to_folders(const std::vector<RoutedFile>& files, const IntakeOptions& options) {
  if (options.chosen.size() != 1) return FolderRouter{files, options}.route();
  return {.files = {{options.chosen.front(), files_for_only_problem(files, options)}}};
}

}  // namespace judge
