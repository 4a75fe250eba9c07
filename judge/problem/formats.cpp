// What the readers of all formats share.
#include "judge/problem/formats.hpp"

#include <fmt/core.h>

#include <cmath>

#include "judge/files/encoding.hpp"
#include "judge/model/errors.hpp"

namespace judge {

bool may_list(const Path& folder) { return ::access(folder.c_str(), R_OK) == 0; }

Path normal_absolute_path(const Path& path) { return (fs::absolute(path) / "").lexically_normal().parent_path(); }

std::string read_own_text(const Path& file, Bytes limit, Problem& problem) {
  std::string bytes = read_file(file, limit);
  problem.guesses.note(file, bytes, problem.rules.encoding);
  return clean_text(std::move(bytes), problem.rules.encoding);
}

Yaml read_own_yaml(const Path& file, Problem& problem) {
  return Yaml::parse_typed(read_own_text(file, Yaml::kMaxSize, problem), file);
}

Millis from_seconds(double seconds) { return Millis{std::llround(seconds * 1000)}; }

std::string text_under(const Yaml& map, std::string_view key, const std::string& otherwise) {
  const Yaml* value = map.find(key);
  return value ? value->text() : otherwise;
}

Strings texts_under(const Yaml& map, std::string_view key) {
  const Yaml* value = map.find(key);
  return value ? value->texts() : Strings{};
}

void warn_of_unused(std::vector<Path> files, const Path& folder, const Languages& languages, Problem& problem) {
  std::set<std::string> used;
  for (const Path& file : files_of(problem)) used.insert(file.lexically_normal());
  for (const Path& file : problem.explained_files) used.insert(file.lexically_normal());
  std::erase_if(files, [&](const Path& file) { return used.contains(file.lexically_normal()); });
  problem.warn(ignored_files_warning(std::move(files), folder, languages));
}

void warn_of_other_keys(const Yaml& map, const Path& file, const Strings& keys, Problem& problem) {
  for (const Yaml& entry : map.entries())
    if (!contains(keys, entry.key()))
      problem.warn(fmt::format("{}: the key `{}` is unknown, and ignored; {}", file.native(), entry.key(),
                               suggest(entry.key(), keys)));
}

void add_validator(const std::string& name, const std::function<ProgramSource()>& read, Problem& problem) try {
  ProgramSource validator = read();
  validator.name = name;
  if (problem.programs.contains(ProgramKind::Validator))
    problem.more_validators.push_back(std::move(validator));
  else
    problem.programs[ProgramKind::Validator] = std::move(validator);
} catch (const InputError& error) {
  problem.unrun_validators[name] = error.what();
}

bool mentions_any(const ProgramSource& program, const Strings& words) {
  return std::ranges::any_of(program.files, [&](const SourceFile& file) {
    if (file.name == "testlib.h") return false;
    const std::string text = read_text(file.path, kMaxProgramFileSize);
    return std::ranges::any_of(words, [&](const std::string& word) { return has(text, word); });
  });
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
  throw InputError{prefixed(path.string() + ": ", message_of(error))};
}

void refuse_feature(const Path& file, const std::string& feature) {
  throw InputError{file.string() + ": " + feature + " is not supported, so the problem cannot be judged here"};
}

void refuse_misnamed(const Path& file) {
  std::error_code unreadable;
  if (fs::exists(file, unreadable) || !may_list(file.parent_path())) return;
  const std::string start = file.stem().string() + ".";
  for (const Path& other : entries_of(file.parent_path())) {
    const std::string name = lower(other.filename().native());
    if (name.starts_with(start) && contains(words_of("yaml yml yaml.txt yml.txt yaml.yaml"), name.substr(start.size())))
      throw InputError{fmt::format("{} is read only as {}; rename it", other.native(), file.filename().native())};
  }
}

}  // namespace judge
