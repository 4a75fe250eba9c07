#include "judge/problem/hydro.hpp"

#include <fmt/core.h>

#include "judge/files/confinement.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/native.hpp"
#include "judge/problem/statement/packages.hpp"

namespace judge {
namespace {

constexpr Limits kUsualHydroLimits{.time = std::chrono::seconds{1}, .memory = 256 * kMiB};

/// A program is the name of its file, or a map that has the name under `file`.
const Yaml& hydro_file(const Yaml& program) { return program.is_map() ? program.at("file", "checker.cpp") : program; }

Comparison stock_checker(const Yaml& name) {
  const std::map<std::string, double> tolerances{{"rcmp4", 1e-4}, {"rcmp6", 1e-6}, {"rcmp9", 1e-9}, {"dcmp", 1e-6}};
  const std::string& text = name.text();
  if (tolerances.contains(text)) {
    const double tolerance = tolerances.at(text);
    return {.by = CompareBy::Tokens, .absolute_tolerance = tolerance, .relative_tolerance = tolerance};
  }
  if (!contains(words_of("wcmp ncmp yesno nyesno"), text))
    name.fail("the stock checker `" + text + "` is not supported; put its source beside the tests");
  return {.by = CompareBy::Tokens, .ignore_case = has(text, "yesno")};
}

ProgramSource hydro_program(const Yaml& yaml, const Path& data, const Yaml& config, const Languages& languages) {
  const Path path = data / hydro_file(yaml).text();
  ProgramSource program = program_at(path, languages);
  for (const char* word : {"HYDRO_", "user_code"})
    if (mentions_any(program, {word})) refuse_feature(path, fmt::format("a program that reads Hydro's `{}`", word));
  Strings extras = texts_under(config, "judge_extra_files");
  if (has(read_text(path, kMaxProgramFileSize), "testlib.h") && !contains(extras, "testlib.h"))
    extras.emplace_back("testlib.h");
  for (const std::string& name : extras) {
    Confinement::check(data / name);
    if (!fs::exists(data / name)) yaml.fail("it needs " + name + ", which the export lacks; put that beside the tests");
    program.files.push_back({.name = name, .path = data / name});
  }
  return program;
}

void refuse_hydro_features(const Yaml& config, const Path& data) {
  const std::string type = text_under(config, "type", "default");
  if (type != "default" && type != "interactive") refuse_feature(data, "the type `" + type + "`");
  for (const char* key : {"multi_pass", "time_limit_rate", "memory_limit_rate", "redirect"}) {
    const Yaml* value = config.find(key);
    if (!value) continue;
    const bool is_empty_map = value->is_map() && value->entries().empty();
    if (!is_empty_map) refuse_feature(data, fmt::format("`{}`", key));
  }
}

void read_checking(const Yaml& config, const Path& data, const Languages& languages, Problem& problem) {
  const std::string kind = text_under(config, "checker_type", "default");
  if (!contains(words_of("default strict testlib kattis"), kind))
    refuse_feature(data, "the checker type `" + kind + "`");

  const bool interactive = text_under(config, "type", "default") == "interactive";
  problem.rules.protocol = {.kind = kind == "kattis" && !interactive ? ProtocolKind::Icpc : ProtocolKind::Testlib,
                            .scores = Scores::Optional};
  if (interactive) {
    problem.programs[ProgramKind::Interactor] =
        hydro_program(config.at("interactor", "interactor.cpp"), data, config, languages);
  } else if (kind == "strict") {
    problem.rules.comparison.by = CompareBy::Strict;
  } else if (kind != "default") {
    const Yaml& checker = config.at("checker", "checker.cpp");
    const bool is_stock = !has(hydro_file(checker).text(), ".");
    if (is_stock)
      problem.rules.comparison = stock_checker(hydro_file(checker));
    else
      problem.programs[ProgramKind::Checker] = hydro_program(checker, data, config, languages);
  }
  problem.rules.protocol.hydro = problem.has_checker_or_interactor();

  if (config.find("checker") && (kind == "default" || kind == "strict"))
    problem.warn(data.string() + ": `checker` is ignored, as in Hydro, without `checker_type: testlib`");
  if (config.find("interactor") && !interactive)
    problem.warn(data.string() + ": `interactor` is ignored, as in Hydro, without `type: interactive`");
  if (const Yaml* validator = config.find("validator")) {
    const auto read = [&] { return hydro_program(*validator, data, config, languages); };
    add_validator(hydro_file(*validator).text(), read, problem);
  }
}

void read_hydro_title(const Path& folder, Problem& problem) {
  if (!fs::exists(folder / "problem.yaml")) return;
  const Yaml about = read_own_yaml(folder / "problem.yaml", problem);
  if (const Yaml* title = about.find("title")) problem.title[""] = title->text();
}

/// Our family for one of Hydro's codes, like cc.cc17 or py.py3.
std::string hydro_language(const std::string& code) {
  static const std::map<std::string, std::string> kFamilies{
      {"cc", "cpp"}, {"py", "python"}, {"pas", "pascal"}, {"rs", "rust"}, {"js", "javascript"}};
  const std::string family = split(code, '.').front();
  return kFamilies.contains(family) ? kFamilies.at(family) : family;
}

/// Empty if there is none of these.
Path first_present(const Path& folder, const Strings& names) {
  const auto found = std::ranges::find_if(names, [&](const std::string& name) { return fs::exists(folder / name); });
  return found == names.end() ? Path{} : folder / *found;
}

}  // namespace

void read_hydro(const Path& folder, const Surroundings& surroundings, Problem& problem) {
  const Path data = fs::exists(folder / "testdata") ? folder / "testdata" : folder;
  const Path file = first_present(data, {"config.yaml", "config.yml"});
  const Path ini = file.empty() ? first_present(data, {"config.ini", "Config.ini"}) : Path{};
  if (file.empty()) refuse_misnamed(data / "config.yaml");
  const Yaml config = file.empty() ? Yaml{} : read_own_yaml(file, problem);
  warn_of_other_keys(
      config, file,
      words_of("type time memory filename checker_type checker interactor validator subtasks cases langs "
               "user_extra_files judge_extra_files detail multi_pass time_limit_rate memory_limit_rate "
               "subType target num_processes manager"),
      problem);
  read_hydro_title(folder, problem);

  Rules& rules = problem.rules;
  rules.limits = hydro_limits(config, kUsualHydroLimits);
  if (const Yaml* name = config.find("filename")) {
    rules.input_file = checked_file_name(name->text() + ".in", file);
    rules.output_file = checked_file_name(name->text() + ".out", file);
  }
  for (const std::string& code : texts_under(config, "langs")) rules.languages.push_back(hydro_language(code));
  for (const std::string& name : texts_under(config, "user_extra_files")) {
    if (name.ends_with(".sh")) refuse_feature(file, "the script `" + name + "`");
    problem.supplied[""].push_back({.name = name, .path = data / name});
  }
  refuse_hydro_features(config, data);
  read_checking(config, data, surroundings.languages, problem);
  read_hydro_subtasks(config, ini, data, problem);
  std::vector<Path> files = files_among_tests(data);
  std::erase_if(files, [&](const Path& path) { return path == file || path == ini; });
  warn_of_unused(files, data, surroundings.languages, problem);
  read_hydro_statements(folder, problem);
}

}  // namespace judge
