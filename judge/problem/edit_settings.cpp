#include "judge/problem/edit_settings.hpp"

#include <fmt/core.h>

#include "judge/files/yaml_edit.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/problem/native.hpp"

namespace judge {
namespace {

std::string settings_text_of(const Problem& problem) {
  const Path file = problem.root / "problem.yaml";
  return fs::exists(file) ? read_text(file, Yaml::kMaxSize, problem.rules.encoding) : "";
}

/// statement.en.md, or in a package problem.en.md, which outranks the LaTeX beside it.
Path markdown_statement_file(const Problem& problem, const std::string& language) {
  const std::string ending = language.empty() ? ".md" : "." + language + ".md";
  if (problem.has_own_format) return problem.root / ("statement" + ending);
  const bool has_folder = fs::is_directory(problem.statement_folder);
  return (has_folder ? problem.statement_folder : problem.root / "statement") / ("problem" + ending);
}

void require_language_code(const std::string& code) {
  constexpr size_t kLongestCode = 16;
  if (code.size() > kLongestCode || !std::ranges::all_of(code, [](char c) { return is_letter(c) || c == '-'; }))
    throw InputError{"`" + printable(code) + "` is no code of a language; give one like en, zh or pt-BR"};
}

std::string flow_map_of(const std::map<std::string, std::string>& values) {
  Strings parts;
  parts.reserve(values.size());
  for (const auto& [key, value] : values) parts.push_back(yaml_text(key) + ": " + value);
  return "{" + join(parts, ", ") + "}";
}

void edit_titles(const Problem& problem, const Translations& changed) {
  constexpr size_t kLongestTitle = 200;
  std::map<std::string, std::string> titles;
  for (const auto& [language, title] : problem.title) titles[language] = yaml_text(title);
  for (const auto& [language, title] : changed) {
    require_language_code(language);
    if (title.size() > kLongestTitle) throw InputError{fmt::format("a title may have up to {} bytes", kLongestTitle)};
    titles[language] = yaml_text(std::string{trim(title)});
    if (trim(title).empty()) titles.erase(language);
  }
  if (titles.empty()) throw InputError{"a problem needs a title"};
  const bool is_single = titles.size() == 1 && titles.contains("");
  set_problem_key(problem, problem.has_own_format ? "title" : "name", is_single ? titles.at("") : flow_map_of(titles));
}

void edit_limits(const Problem& problem, const GivenLimits& given) {
  std::map<std::string, std::string> limits;
  const Yaml root = Yaml::parse_typed(settings_text_of(problem), "problem.yaml");
  if (const Yaml* stated = root.find("limits"))
    for (const Yaml& entry : stated->entries()) limits[entry.key()] = yaml_on_one_line(entry);
  if (problem.has_own_format) {
    limits["time"] = exact_time_text(given.time.value_or(problem.rules.limits.time));
    limits["memory"] = exact_size_text(given.memory.value_or(problem.rules.limits.memory));
  } else {
    if (given.time) {
      limits["time_limit"] = fmt::format("{}", std::chrono::duration<double>{*given.time}.count());
      fs::remove(problem.root / ".timelimit");
    }
    if (given.memory) limits["memory"] = fmt::format("{}", static_cast<double>(*given.memory) / kMiB);
  }
  set_problem_key(problem, "limits", flow_map_of(limits));
}

}  // namespace

GivenLimits parse_limits(const std::string& time, const std::string& memory) {
  const GivenLimits given{.time = parse_duration(trim(time)), .memory = parse_size(trim(memory))};
  if (!time.empty() && (!given.time || *given.time < Millis{1} || *given.time > kMostLimits.time))
    throw InputError{"the time limit needs its unit, like 1s or 500ms, and may be up to 10 min; not `" +
                     printable(time) + "`"};
  if (!memory.empty() && (!given.memory || *given.memory < kLeastMemory || *given.memory > kMostLimits.memory))
    throw InputError{fmt::format("the memory limit needs its unit, like 256MB, and may be from {} to {}; not `{}`",
                                 format_size(kLeastMemory), format_size(kMostLimits.memory), printable(memory))};
  return given;
}

std::string exact_time_text(Millis time) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(time);
  return seconds == time ? fmt::format("{}s", seconds.count()) : fmt::format("{}ms", time.count());
}

std::string exact_size_text(Bytes size) {
  return size % kMiB == 0 ? fmt::format("{}MB", size / kMiB) : fmt::format("{}KB", static_cast<double>(size) / kKiB);
}

bool has_editable_settings(const Problem& problem) {
  return problem.has_own_format || format_of_problem(problem.root) == ProblemFormat::Icpc;
}

Translations written_statements(const Problem& problem) {
  Translations statements = problem.statement;
  for (auto& [language, text] : statements)
    if (const Path file = markdown_statement_file(problem, language); fs::is_regular_file(file))
      text = read_text(file, kMiB, problem.rules.encoding);
  return statements;
}

void edit_settings(const Problem& problem, const ProblemEdit& edit) {
  const GivenLimits limits = parse_limits(edit.time, edit.memory);
  if (!has_editable_settings(problem))
    throw InputError{"in its format, the title, the statement and the limits of " + problem.id +
                     " are changed in its own files"};
  if (!edit.title.empty()) edit_titles(problem, edit.title);
  if (limits.time || limits.memory) edit_limits(problem, limits);
  for (const auto& [language, text] : edit.statement) {
    require_language_code(language);
    if (trim(text).empty())
      fs::remove(markdown_statement_file(problem, language));
    else
      write_file(markdown_statement_file(problem, language), text);
  }
}

void set_problem_key(const Problem& problem, const std::string& key, const std::string& value) {
  write_file(problem.root / "problem.yaml", with_yaml_key(settings_text_of(problem), "problem.yaml", key, value));
}

}  // namespace judge
