#include "judge/language/secondary.hpp"

#include "judge/language/gather.hpp"
#include "judge/language/tool_files.hpp"

namespace judge {
namespace {

bool is_named_as_chore(const ProjectFile& source) {
  const std::string name = lower(bare_name(source.path));
  return is_among(name.substr(0, name.find_first_of("_-. 0123456789")),
                  "run build compile make test tests check clean setup install start submit gen generate plot schema");
}

bool has_signs_of_solution(const ProjectFile& source, const TargetProblem& target) {
  if (is_named_after(source, target.id) || is_among(lower(bare_name(source.path)), "main solution")) return true;
  return source.outline.reads_input && !is_named_as_chore(source);
}

}  // namespace

bool TargetProblem::takes(const Language& language, const Languages& known) const {
  return languages.empty() || std::ranges::any_of(known.definitions(), [&](const Language& other) {
           return other.family == language.family && other.is_named_by(languages);
         });
}

bool is_meant_as_solution(const ProjectFile& source, const TargetProblem& target) {
  const Language& language = *source.language;
  if (source.pinned || language.is_named_by(target.languages)) return true;
  if (language.on_request) return false;
  return !language.accessory || has_signs_of_solution(source, target);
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
  bool has_other_code = false;
  for (const File& file : files) {
    const Language* language = languages.of_file(file.name);
    if (language && target.takes(*language, languages)) return {};
    has_other_code |= languages.is_code(file.name);
  }
  const Languages all = languages.with_all();
  const bool has_only_code = std::ranges::all_of(files, [&](const File& file) { return all.is_code(file.name); });
  const std::vector<bool> is_tools = find_tool_files(names_in(files));
  std::vector<ProjectFile> sources;
  for (size_t i = 0; i < files.size(); ++i) {
    const Language* language = languages.secondary_of_file(files[i].name);
    if (!language || (is_tools[i] && files.size() > 1)) continue;
    if (has_other_code && (target.languages.empty() || !target.takes(*language, languages))) continue;
    ProjectFile source = examine_file(files[i], languages.with({language->id}), "").file;
    if (has_only_code || is_meant_as_solution(source, target)) sources.push_back(std::move(source));
  }
  std::vector<const ProjectFile*> members;
  members.reserve(sources.size());
  for (const ProjectFile& source : sources) members.push_back(&source);
  return likeliest_languages(members, target);
}

}  // namespace judge
