#include "judge/problem/made_inputs.hpp"

#include "judge/inputs/notation.hpp"
#include "judge/model/errors.hpp"

namespace judge {
namespace {

bool is_small_file_within(const Path& file, const Path& folder) {
  std::error_code error;
  const bool is_inside = fs::canonical(file, error).native().starts_with((fs::canonical(folder) / "").native());
  return is_inside && fs::file_size(file, error) <= kMiB && ::access(file.c_str(), R_OK) == 0;
}

std::optional<ProgramSource> as_program(const Example& example, const Path& folder, const Languages& languages) try {
  constexpr size_t kMostFiles = 50;
  Strings names;
  for (const SourceFile& file : example.files) {
    if (!is_small_file_within(file.path, folder)) return {};
    names.push_back(file.name);
  }
  if (names.empty() || names.size() > kMostFiles) return {};
  const Language& language = example.language.empty() ? languages.of_files(names) : languages.at(example.language);
  if (language.secondary) return {};  // A revision must not change with them.
  return ProgramSource{.language = language.id, .files = example.files, .name = example.name};
} catch (const InputError&) {
  return {};
}

}  // namespace

std::string read_input_format(const Yaml& root) {
  constexpr const char* kHowToWrite = "write `input_format: |`, which keeps lines apart, and indent them below that";
  const Yaml* format = root.find("input_format");
  if (!format) return "";
  if (!format->is_scalar()) format->fail(kHowToWrite);
  if (trim(format->text()) == inputs::kNoFormat) return std::string{inputs::kNoFormat};
  if (lines_of(format->text()).size() < 2) format->fail(kHowToWrite);
  try {
    inputs::parse_format(format->text());
  } catch (const InputError& error) {
    format->fail(std::string{"`input_format` cannot be read: "} + error.what() +
                 (has(format->text(), " where") ? std::string{"; "} + kHowToWrite : ""));
  }
  return format->text();
}

std::string input_format_yaml(const std::string& format) {
  if (format.empty()) return "";
  if (format == inputs::kNoFormat) return "input_format: " + format + "\n";
  std::string yaml = is_space(format.front()) ? "input_format: |2\n" : "input_format: |\n";
  for (const std::string& line : lines_of(format)) yaml += "  " + line + "\n";
  return yaml;
}

std::vector<ProgramSource> accepted_examples(const Problem& problem, const Languages& languages) try {
  std::vector<ProgramSource> programs;
  for (const Example& example : problem.examples()) {
    if (example.verdicts != std::vector{Verdict::AC} || example.score == ExpectedScore::Partial) continue;
    if (auto program = as_program(example, problem.root, languages)) programs.push_back(std::move(*program));
  }
  return programs;
} catch (const std::runtime_error&) {
  return {};
}

}  // namespace judge
