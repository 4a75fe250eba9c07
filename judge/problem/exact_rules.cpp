#include "judge/problem/exact_rules.hpp"

#include "judge/files/new_folder.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/native.hpp"
#include "judge/problem/native_writer.hpp"
#include "judge/wire/binding.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

/// What fits on a line stays on one.
std::string indented_json(const boost::json::value& value, const std::string& indent) {
  constexpr size_t kWidth = 130;
  std::string flat = wire::serialise(value);
  if (!value.is_structured() || indent.size() + flat.size() <= kWidth) return flat;
  const std::string deeper = indent + "  ";
  Strings lines;
  if (value.is_array())
    for (const auto& item : value.get_array()) lines.push_back(deeper + indented_json(item, deeper));
  else
    for (const auto& member : value.get_object())
      lines.push_back(deeper + '"' + std::string{member.key()} + "\": " + indented_json(member.value(), deeper));
  return std::string{flat.front()} + "\n" + join(lines, ",\n") + "\n" + indent + flat.back();
}

Path placed_file(const Path& folder, const std::string& name) {
  if (!is_inner_name(name)) throw InputError{"`" + name + "` must be a path within the problem's folder"};
  if (!fs::exists(folder / name)) throw InputError{"there is no file `" + name + "`; put it back, or change the name"};
  return folder / name;
}

std::vector<SourceFile> placed_files(const Path& folder, const std::vector<StoredFile>& files) {
  std::vector<SourceFile> sources;
  for (const StoredFile& file : files) {
    if (!is_inner_name(file.name)) throw InputError{"`" + file.name + "` must be a file's name, like main.cpp"};
    sources.push_back({.name = file.name, .path = placed_file(folder, file.content)});
  }
  return sources;
}

ProgramSource placed_program(const Path& folder, const Program& program, const Languages& languages) {
  if (program.files.empty()) throw InputError{"a program has no `files`; name some, or remove it"};
  const bool plugin = program.language.empty();
  return {.plugin = plugin,
          .language = plugin ? "" : languages.at(program.language).id,
          .files = placed_files(folder, program.files),
          .name = program.name};
}

void mark_scored_tests(const Group& group, std::vector<bool>& scored) {
  if (group.test && *group.test >= scored.size())
    throw InputError{"`scoring` names test " + std::to_string(*group.test) + ", and there are " +
                     counted(scored.size(), "test") + "; they are numbered from 0"};
  if (group.test) scored[*group.test] = true;
  for (const Group& member : group.members) mark_scored_tests(member, scored);
}

void take_exact_rules(const Revision& placed, const Path& folder, const Languages& languages, Problem& problem) {
  problem.rules = placed.rules;
  problem.shown = placed.shown;
  for (const Test& test : placed.tests) {
    problem.tests.push_back({.name = test.name,
                             .sample = test.sample,
                             .input = placed_file(folder, test.input),
                             .answer = placed_file(folder, test.answer),
                             .rules = test.rules,
                             .title = test.title,
                             .files = placed_files(folder, test.files),
                             .expected = placed_files(folder, test.expected)});
    if (!test.errors.empty()) problem.tests.back().errors = placed_file(folder, test.errors);
  }
  for (const auto& [role, files] : placed.task_files) problem.task_files[role] = placed_files(folder, files);
  for (const auto& [kind, program] : placed.programs)
    problem.programs[kind] = placed_program(folder, program, languages);
  for (const Program& program : placed.more_validators)
    problem.more_validators.push_back(placed_program(folder, program, languages));
  for (const auto& [language, files] : placed.supplied) problem.supplied[language] = placed_files(folder, files);

  std::vector<bool> scored(placed.tests.size());
  mark_scored_tests(placed.rules.scoring, scored);
  for (size_t i = 0; i < scored.size(); ++i)
    if (!scored[i] && !(placed.tests[i].sample && placed.rules.task.is_output_only()))
      problem.warn(folder.string() + ": test `" + placed.tests[i].name + "` is not in `scoring`, and is never run");
}

}  // namespace

std::string exact_rules_text(const Revision& placed) {
  boost::json::value value = wire::parse(to_json(placed));
  for (const char* key :
       {"id", "title", "statement", "feedback", "input_format", "accepted", "given_time_ms", "given_memory_bytes",
        "time_basis", "hash", "whole_samples", "statement_files", "statement_pdf", "attachments"})
    value.as_object().erase(key);
  if (limits_fit_yaml(placed.rules))
    for (const char* key : {"limits", "other_languages"}) value.at("rules").as_object().erase(key);
  return indented_json(value, "") + "\n";
}

void read_exact_rules(const Path& file, const Path& folder, const Languages& languages, Problem& problem) {
  const std::string text = read_text(file, kMaxProgramFileSize);
  try {
    take_exact_rules(from_json<Revision>(text), folder, languages, problem);
  } catch (const InputError& error) {
    throw InputError{prefixed(file.string() + ": ", message_of(error))};
  }
  require_earlier_needs(problem.rules.scoring, file);
  if (const std::string fault = fault_of_passes(problem); !fault.empty())
    throw InputError{file.string() + ": " + fault};
  checked_file_name(problem.rules.input_file, file);
  checked_file_name(problem.rules.output_file, file);
  problem.shown_files.push_back(file);
  problem.has_exact_rules = true;
  problem.is_native = false;
}

}  // namespace judge
