#include "judge/language/secondary.hpp"

#include <boost/regex.hpp>
#include "judge/language/file_signs.hpp"
#include "judge/language/gather.hpp"
#include "judge/language/notebook.hpp"
#include "judge/language/tool_files.hpp"

namespace judge {
namespace {

/// Like `gcc sum.c && ./sum`: it is there for a program that may be missing.
bool launches_other_program(const ProjectFile& source) {
  static const boost::regex kLaunch{
      R"((?<![\w.-])(?:gcc|g\+\+|cc|clang|make|cmake|javac|java|python3?|node|cargo|dotnet|diff)(?![\w.=-])|\./(?![\w/-]*\.sh))"};
  return source.language->family == "bash" && boost::regex_search(source.text, kLaunch);
}

bool has_name_of_solution(const ProjectFile& source, const TargetProblem& target) {
  return is_named_after(source, target.id) || is_among(lower(bare_name(source.path)), "main solution");
}

/// A name alone is not enough for an accessory: `sum.sh` usually builds `sum.c`, and `sum.pl` may be Prolog.
bool has_signs_of_solution(const ProjectFile& source, const TargetProblem& target) {
  if (launches_other_program(source)) return false;
  if (source.outline.reads_input) return has_name_of_solution(source, target) || !is_named_as_chore(source.path);
  return !source.language->accessory && has_name_of_solution(source, target);
}

}  // namespace

bool is_named_as_chore(const std::string& path) {
  const std::string name = lower(bare_name(path));
  return is_among(name.substr(0, name.find_first_of("_-. 0123456789")),
                  "run runtest runtests runall build compile make test tests tester check checker compare clean setup "
                  "install start submit gen generate generator plot schema grade grader mark moss fetch");
}

bool may_be_rival(const ProjectFile& file) {
  return file.outline.reads_input || may_open_files(file) || !file.outline.has_main;
}

bool outranks_idle_code(const ProjectFile& source, const TargetProblem& target) {
  const bool is_helper_language = source.language->family == "bash" || source.language->on_request;
  return !is_helper_language && source.outline.reads_input && has_signs_of_solution(source, target);
}

bool TargetProblem::takes(const Language& language, const Languages& known) const {
  return languages.empty() || std::ranges::any_of(known.definitions(), [&](const Language& other) {
           return other.family == language.family && other.is_named_by(languages);
         });
}

bool is_meant_as_solution(const ProjectFile& source, const TargetProblem& target) {
  const Language& language = *source.language;
  if (source.pinned || language.is_named_by(target.languages)) return true;
  return !language.on_request && has_signs_of_solution(source, target);
}

Strings likeliest_languages(const std::vector<const ProjectFile*>& sources, const TargetProblem& target) {
  if (sources.empty()) return {};
  const auto rank = [&](const ProjectFile* source) {
    const Language& language = *source->language;
    return std::array{source->pinned,
                      language.is_named_by(target.languages),
                      is_meant_as_solution(*source, target),
                      has_signs_of_solution(*source, target),
                      !language.accessory,
                      is_named_after(*source, target.id)};
  };
  const auto best = rank(std::ranges::max(sources, {}, rank));
  Strings ids;
  for (const ProjectFile* source : sources)
    if (rank(source) == best && !contains(ids, source->language->id)) ids.push_back(source->language->id);
  return ids;
}

Strings secondary_languages_of(const Files& files, const Languages& languages, const TargetProblem& target) {
  const auto is_secondary = [&](const File& file) { return languages.secondary_of_file(file.name) != nullptr; };
  if (std::ranges::none_of(files, is_secondary)) return {};

  const Languages all = languages.with_all();
  const std::vector<bool> is_tools = find_tool_files(names_in(files));
  bool has_refused_code = false;
  bool has_idle_code = false;
  for (size_t i = 0; i < files.size(); ++i) {
    if (is_tools[i] || !languages.is_code(files[i].name)) continue;
    const Language* language = languages.of_file(files[i].name);
    const bool is_taken = language && target.takes(*language, languages);
    if (is_taken && (is_notebook(files[i].name) || may_be_rival(examine_file(files[i], languages, "").file))) return {};
    (is_taken ? has_idle_code : has_refused_code) = true;
  }
  const bool has_only_code = std::ranges::all_of(files, [&](const File& file) { return all.is_code(file.name); });
  std::vector<ProjectFile> sources;
  for (size_t i = 0; i < files.size(); ++i) {
    const Language* language = languages.secondary_of_file(files[i].name);
    if (!language || (is_tools[i] && files.size() > 1)) continue;
    if (has_refused_code && (target.languages.empty() || !target.takes(*language, languages))) continue;
    ProjectFile source = examine_file(files[i], languages.with({language->id}), "").file;
    const bool counts = has_idle_code ? target.takes(*language, languages) && outranks_idle_code(source, target)
                                      : has_only_code || is_meant_as_solution(source, target);
    if (counts) sources.push_back(std::move(source));
  }
  std::vector<const ProjectFile*> members;
  members.reserve(sources.size());
  for (const ProjectFile& source : sources) members.push_back(&source);
  return likeliest_languages(members, target);
}

}  // namespace judge
