#include "judge/contest/package.hpp"

#include <fmt/format.h>

#include "judge/contest/package_files.hpp"
#include "judge/contest/rules.hpp"
#include "judge/files/archive.hpp"
#include "judge/files/confinement.hpp"
#include "judge/model/dates.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/formats.hpp"

namespace judge::contest {
namespace {

Path package_folder_at(const Path& path) {
  if (!fs::exists(path)) throw InputError{"there is no folder or archive " + path.string(), Refusal::NotFound};
  Path folder = fs::is_directory(path) ? fs::canonical(path) : fs::canonical(path).parent_path();
  while (!document_in(folder, "contest")) {
    const std::vector<Path> inside = entries_of(folder);
    const Path next = inside.size() == 1 ? inside.front() : folder / "config";
    if (!fs::is_directory(fs::symlink_status(next)))
      throw InputError{"this is no contest package, since it has no contest.yaml or contest.json"};
    folder = next;
  }
  return folder;
}

Millis length_in(const Yaml& value) {
  if (const auto length = parse_length(value.text())) return *length;
  value.fail("`" + value.key() + "` must be a length like 5:00:00");
}

Time start_in(const Yaml& value, const std::string& zone) try {
  return read_exact_time(value.text(), zone);
} catch (const InputError& error) {
  value.fail(error.what());
}

ContestStyle style_in(const Yaml& value) {
  if (value.text() == "pass-fail") return ContestStyle::Icpc;
  if (value.text() == "score") return ContestStyle::Ioi;
  value.fail("`" + value.key() + "` is pass-fail or score");
}

/// Releases of the format after 2023 write it as a length.
int64_t penalty_in(const Yaml& value) {
  if (const auto minutes = parse_integer(value.text())) return *minutes;
  return std::chrono::floor<std::chrono::minutes>(length_in(value)).count();
}

Contest settings_in(const Yaml& yaml, const Path& folder, const std::string& zone) {
  Contest contest{.name = text_in(yaml, {"id", "short_name", "shortname"}),
                  .title = text_in(yaml, {"name", "formal_name"})};
  if (contest.name.empty()) contest.name = (folder.filename() == "config" ? folder.parent_path() : folder).filename();
  contest.name = identifier_like(contest.name);
  if (!text_in(yaml, {"start_time"}).empty()) contest.start = start_in(*value_in(yaml, {"start_time"}), zone);
  contest.duration = length_in(yaml.at("duration", "5:00:00"));
  if (const Yaml* freeze = value_in(yaml, {"scoreboard_freeze_duration", "scoreboard_freeze_length"}))
    contest.freeze = length_in(*freeze);
  else if (const Yaml* from = value_in(yaml, {"scoreboard_freeze"}))
    contest.freeze = contest.duration - length_in(*from);
  if (const Yaml* type = value_in(yaml, {"scoreboard_type"})) contest.style = style_in(*type);
  if (const Yaml* penalty = value_in(yaml, {"penalty_time"})) contest.penalty = penalty_in(*penalty);
  if (const Yaml* is_public = value_in(yaml, {"public"})) contest.is_public = is_public->flag();
  return contest;
}

std::vector<Yaml> problem_entries(const Path& folder, const Yaml& settings) {
  std::optional<Path> file = document_in(folder, "problems");
  if (!file) file = document_in(folder, "problemset");
  const Yaml document = file ? load_document(*file) : settings;
  const Yaml* list = document.is_map() ? value_in(document, {"problems", "problemset"}) : &document;
  if (!list) throw InputError{"the package lists no problems; add a problems.yaml, with an `id` for each"};

  std::vector<Yaml> entries = list->items();
  std::ranges::stable_sort(
      entries, {}, [](const Yaml& entry) { return parse_integer(text_in(entry, {"ordinal"})).value_or(INT64_MAX); });
  return entries;
}

/// Empty if there are none.
Path files_named(const Path& folder, const std::string& id) {
  if (has(id, "/") || id.starts_with('.')) return {};
  const std::string zip = id + ".zip";
  for (const Path& place : {folder / "problems", folder})
    for (const Path& path : {place / id / zip, place / id, place / zip}) {
      Confinement::check(path);
      if (fs::exists(path)) return path;
    }
  return {};
}

Millis time_limit_in(const Yaml& value) {
  constexpr double kLongestLimit = 3600;
  return from_seconds(value.number(0.001, kLongestLimit));
}

/// PC² keeps it under a key of its own in the problem's file. What is wrong with that file is told when it is added.
std::optional<Millis> timeout_of_pc2(const Path& problem) try {
  if (problem.empty()) return {};
  const Yaml yaml = Yaml::load(problem / "problem.yaml");
  const Yaml* limits = yaml.find("limits");
  const Yaml* timeout = limits && limits->find("timeout") ? limits->find("timeout") : yaml.find("timeout");
  if (!timeout) return {};
  return time_limit_in(*timeout);
} catch (const InputError&) {
  return {};
}

void read_problem_list(const Path& folder, const Yaml& settings, Package& package) {
  std::vector<Contest::Problem>& problems = package.contents.contest.problems;
  for (const Yaml& entry : problem_entries(folder, settings)) {
    const std::string id = text_in(entry, {"id", "short_name"});
    if (id.empty()) entry.fail("a problem needs an `id`, which is the name of its folder");
    Contest::Problem problem{.id = identifier_like(id),
                             .label = text_in(entry, {"label", "letter"}),
                             .color = text_in(entry, {"color"}),
                             .rgb = text_in(entry, {"rgb"})};
    if (problem.label.empty()) problem.label = label_at(problems.size());
    if (problem.color.starts_with('#') && problem.rgb.empty()) problem.rgb = problem.color;
    if (problem.color.starts_with('#')) problem.color.clear();
    if (!problem.rgb.empty() && !problem.rgb.starts_with('#')) problem.rgb.insert(0, "#");
    Path path = files_named(folder, id);
    if (path.empty()) path = files_named(folder, problem.label);
    problems.push_back(std::move(problem));

    const Yaml* limit = value_in(entry, {"time_limit", "timelimit"});
    package.problem_files.push_back({.path = path, .time_limit = limit ? time_limit_in(*limit) : timeout_of_pc2(path)});
  }
}

/// BAPCtools has a languages.yaml too, which says how to compile, and not what teams may use.
Strings languages_in(const Path& folder, const Yaml& settings) {
  const Path file = folder / "languages.json";
  const Yaml* listed = value_in(settings, {"languages"});
  std::vector<Yaml> entries;
  if (fs::exists(file))
    entries = load_document(file).items();
  else if (listed)
    entries = listed->items();
  Strings ids;
  for (const Yaml& entry : entries)
    if (const std::string id = entry.is_map() ? text_in(entry, {"id"}) : entry.text(); !id.empty()) ids.push_back(id);
  return ids;
}

/// Other systems put many keys of their own into the file, so only those that look like a slip are named.
void warn_of_slips(const Path& folder, const Yaml& settings, Messages& warnings) {
  const Strings known = words_of(
      "id short_name shortname name formal_name start_time duration scoreboard_freeze_duration "
      "scoreboard_freeze_length "
      "scoreboard_freeze scoreboard_type penalty_time public languages problems problemset");
  const Strings of_others = words_of("scoreboard_freeze_time scoreboard_thaw_time scoreboard_unfreeze_time language");
  for (const Yaml& entry : settings.entries()) {
    const std::string key = replace_all(entry.key(), "-", "_");
    if (contains(known, key) || contains(of_others, key)) continue;
    if (const auto meant = nearest_to(key, known))
      warnings.emplace_back("the key `" + entry.key() + "` is ignored; did you mean `" + *meant + "`?");
  }
  for (const std::string name : {"teams", "accounts", "groups"})
    if (fs::exists(folder / (name + ".csv")))
      warnings.emplace_back(fmt::format("{0}.csv is ignored; a package has {0}.json, {0}.yaml or {0}.tsv", name));
}

bool penalises_compile_errors(const Path& folder) {
  const std::optional<Path> file = document_in(folder, "judgement-types");
  return file && std::ranges::any_of(load_document(*file).items(), [](const Yaml& type) {
           return text_in(type, {"id"}) == "CE" && text_in(type, {"penalty"}) == "true";
         });
}

}  // namespace

Package read_package(const Path& path, const std::string& zone) {
  const Path folder = package_folder_at(path);
  const Confinement within{{folder}};
  const Yaml settings = load_document(*document_in(folder, "contest"));
  Package package;
  Contest& contest = package.contents.contest;
  contest = settings_in(settings, folder, zone);
  contest.languages = languages_in(folder, settings);
  contest.compile_penalty = penalises_compile_errors(folder);
  warn_of_slips(folder, settings, package.warnings);
  read_problem_list(folder, settings, package);
  read_people(folder, package);
  return package;
}

}  // namespace judge::contest
