#include <boost/regex.hpp>
#include <cmath>

#include "judge/language/tokens.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/formats.hpp"

namespace judge {
namespace {

using enum Verdict;

Millis from_seconds(double seconds) { return Millis{std::llround(seconds * 1000)}; }

std::string own_language_id(const std::string& code) { return code == "python3" ? "python" : code; }

Translations read_titles(const Yaml& root, const Path& folder) {
  Translations titles;
  if (const Yaml* name = root.find("name"); name && name->is_map())
    for (const Yaml& entry : name->entries()) titles[entry.key()] = entry.text();
  else if (name)
    titles[""] = name->text();
  for (const Path& file : titles.empty() ? entries_of(folder / "problem_statement") : std::vector<Path>{}) {
    if (file.extension() != ".tex") continue;
    const std::string text = read_text(file, kMiB);
    if (boost::smatch match; boost::regex_search(text, match, boost::regex{R"(\\problemname\{([^}\n]+)\})"}))
      titles[replace_all(file.stem().extension(), ".", "")] = match[1];
  }
  return titles;
}

/// DOMjudge's files, in its order.
std::optional<Millis> domjudge_time_limit(const Path& folder) {
  for (const auto& [name, pattern] :
       {std::pair{"domjudge-problem.ini", R"(^\s*timelimit\s*=\s*['"]?([^'"\s]*))"}, {".timelimit", R"((\S*))"}}) {
    if (!fs::exists(folder / name)) continue;
    const std::string text{trim(read_text(folder / name, kMiB))};
    boost::smatch match;
    if (!boost::regex_search(text, match, boost::regex{pattern})) continue;
    const auto seconds = parse_number(match[1].str());
    if (!seconds || *seconds < 0.001 || *seconds > 600)
      throw InputError{(folder / name).string() + ": the time limit must be a number of seconds, up to 600"};
    return from_seconds(*seconds);
  }
  return {};
}

void read_icpc_limits(const Yaml& root, const Path& folder, bool legacy, const GivenLimits& given, Problem& problem) {
  const auto number = [&](const char* key, double otherwise, double most) {
    const Yaml* value = root.find("limits") ? root.find("limits")->find(key) : nullptr;
    return value ? value->number(0.001, most) : otherwise;
  };
  Limits& limits = problem.rules.limits;
  const double memory = number("memory", 0, 65536);
  limits.memory = memory > 0 ? static_cast<Bytes>(memory * kMiB) : given.memory.value_or(2 * kGiB);
  if (memory == 0) problem.given.memory = given.memory;
  limits.output = static_cast<Bytes>(number("output", 8, 1024) * kMiB);

  const double seconds = number("time_limit", 0, 600);
  auto time = seconds > 0 ? from_seconds(seconds) : domjudge_time_limit(folder);
  if (!time) time = problem.given.time = given.time;
  limits.time = time.value_or(Millis{});
  if (time) return;
  const Yaml* multipliers = root.find("limits") ? root.find("limits")->find("time_multipliers") : nullptr;
  const Yaml* multiplier = multipliers ? multipliers->find("ac_to_time_limit") : nullptr;
  const double usual = legacy ? number("time_multiplier", 5, 1000) : 2;
  problem.inferred_time = {multiplier ? multiplier->number(1, 1000) : usual,
                           from_seconds(number("time_resolution", 1, 600))};
}

Strings read_kinds(const Yaml& root, const Path& file) {
  Strings kinds;
  for (const char* key : {"type", "validation"})
    if (const Yaml* value = root.find(key)) append(kinds, value->words());
  for (const std::string& kind : kinds)
    if (!contains(words_of("pass-fail scoring interactive default custom score"), kind))
      refuse_feature(file, "the type `" + kind + "`");
  if (root.find("constants")) refuse_feature(file, "`constants`");
  if (const Yaml* writing = root.find("allow_file_writing"); writing && writing->flag())
    refuse_feature(file, "`allow_file_writing`");
  if (const Yaml* grading = root.find("grading")) {
    if (grading->find("objective") && grading->find("objective")->text() != "max")
      refuse_feature(file, "`objective: min`");
    for (const char* key : {"on_reject", "accept_score", "reject_score", "range"})
      if (grading->find(key)) refuse_feature(file, std::string{"`"} + key + "` outside testdata.yaml");
  }
  return kinds;
}

/// The one program of a folder like output_validators/, which may also be the folder itself.
ProgramSource only_program(const Path& folder, const Languages& languages) {
  std::vector<Path> programs = entries_of(folder);
  std::erase_if(programs, [&](const Path& path) { return !fs::is_directory(path) && !languages.of_file(path); });
  if (programs.empty()) throw InputError{folder.string() + " has no program in a language that is known here"};
  if (programs.size() > 1 && folder.filename() != "output_validator") refuse_feature(folder, "more than one program");
  return program_at(programs.size() == 1 && fs::is_directory(programs.front()) ? programs.front() : folder, languages);
}

void read_input_validator(const Path& folder, const Languages& languages, Problem& problem) {
  for (const char* name : {"input_validators", "input_format_validators"})
    for (const Path& path : entries_of(folder / name)) {
      try {
        problem.programs.try_emplace(Duty::Validator, program_at(path, languages));
      } catch (const InputError&) {
        continue;  // Such as a Checktestdata script. Validators play no part in judging.
      }
    }
}

/// Solutions may start no process, so with such a driver every one would get RE.
void refuse_forking(const SourceFile& file, const Languages& languages) {
  const Language* language = languages.of_file(file.name);
  const std::string text = language ? read_text(file.path, kMaxProgramFileSize) : "";
  const std::vector<Token> tokens = tokenise(text, language ? language->syntax : Syntax::Other);
  for (size_t i = 0; i + 2 < tokens.size(); ++i)
    if (tokens[i + 1].text == "(" &&
        (tokens[i].text == "ProcessBuilder" || (tokens[i].text == "fork" && tokens[i + 2].text == ")")))
      refuse_feature(file.path, "an included file that starts processes");
}

void read_included(const Path& folder, const Languages& languages, Problem& problem) {
  for (const Path& own : entries_of(folder)) problem.supplied[own_language_id(own.filename())] = source_files(own);
  for (const auto& [language, files] : problem.supplied)
    for (const SourceFile& file : files) refuse_forking(file, languages);
  if (const auto fallback = problem.supplied.extract("default"))
    for (const Language* language : languages.all()) problem.supplied.try_emplace(language->family, fallback.mapped());
}

Example read_example(const Path& path, const Path& folder) {
  static const std::map<std::string, std::vector<Verdict>> kVerdicts{{"accepted", {AC}},
                                                                     {"correct", {AC}},
                                                                     {"partially_accepted", {AC}},
                                                                     {"wrong_answer", {WA, PE}},
                                                                     {"no_output", {WA}},
                                                                     {"time_limit_exceeded", {TLE}},
                                                                     {"timelimit", {TLE}},
                                                                     {"run_time_error", {RE, MLE}},
                                                                     {"run_error", {RE, MLE}},
                                                                     {"output_limit", {OLE}},
                                                                     {"compiler_error", {CE}},
                                                                     {"rejected", {WA, PE, TLE, RE, MLE, OLE}},
                                                                     {"brute_force", {TLE, RE, MLE}}};
  Example example{path.lexically_relative(folder), "", source_files(path)};
  const std::string shelf = path.parent_path().filename();
  const std::string start = fs::is_regular_file(path) ? read_all(Fd::open(path, O_RDONLY), 4 * kKiB) : "";
  Strings expected{shelf};
  if (boost::smatch match;
      !kVerdicts.contains(shelf) && boost::regex_search(start, match, boost::regex{R"(@EXPECTED_RESULTS@:([\w, -]+))"}))
    expected = words_of(lower(replace_all(replace_all(match[1], "-", "_"), ",", " ")));
  for (const std::string& name : expected)
    if (kVerdicts.contains(name)) append(example.verdicts, kVerdicts.at(name));
  if (shelf == "accepted") example.score = ExpectedScore::Full;
  if (shelf == "partially_accepted") example.score = ExpectedScore::Partial;
  if (start.starts_with("#!") && has(start.substr(0, start.find('\n')), "python2")) example.language = "python2";
  return example;
}

}  // namespace

void read_icpc(const Path& folder, const Surroundings& surroundings, Problem& problem) {
  const Path file = folder / "problem.yaml";
  const Yaml root = fs::exists(file) ? Yaml::load(file) : Yaml::parse("", file);
  const std::string version =
      root.find("problem_format_version") ? root.find("problem_format_version")->text() : "legacy";
  if (!contains(words_of("legacy legacy-icpc 2023-07 2023-07-draft 2025-09"), version))
    refuse_feature(file, "the format version " + version);
  if (fs::exists(folder / "static_validator")) refuse_feature(folder / "static_validator", "static validation");
  const Strings kinds = read_kinds(root, file);

  IcpcSettings settings{.legacy = version.starts_with("legacy"), .scoring = contains(kinds, "scoring")};
  const Path validator = folder / (fs::exists(folder / "output_validator") ? "output_validator" : "output_validators");
  settings.custom_validator =
      contains(kinds, "interactive") || (settings.legacy ? contains(kinds, "custom") : fs::exists(validator));
  if (const Yaml* flags = root.find("validator_flags")) settings.validator_flags = flags->words();
  if (settings.custom_validator)
    problem.programs[contains(kinds, "interactive") ? Duty::Interactor : Duty::Checker] =
        only_program(validator, surroundings.languages);
  if (contains(kinds, "score")) problem.rules.protocol.scores = Scores::Required;
  if (!settings.legacy && settings.scoring) problem.rules.protocol.scores = Scores::Optional;
  if (settings.scoring && fs::exists(folder / "graders"))
    problem.programs[Duty::Grader] = only_program(folder / "graders", surroundings.languages);
  read_input_validator(folder, surroundings.languages, problem);

  problem.title = read_titles(root, folder);
  for (const Path& statement : entries_of(folder / "statement"))
    if (statement.extension() == ".md" && !fs::is_symlink(statement))
      problem.statement[replace_all(statement.stem().extension(), ".", "")] = read_text(statement, kMiB);
  read_icpc_limits(root, folder, settings.legacy, surroundings.given, problem);
  if (const Yaml* allowed = root.find("languages"); allowed && allowed->texts() != Strings{"all"})
    for (const std::string& code : allowed->texts()) problem.rules.languages.push_back(own_language_id(code));
  problem.rules.preferred = {"pypy"};  // The packages' limits assume it.
  problem.raw_tests = true;
  read_included(folder / "include", surroundings.languages, problem);
  read_icpc_data(folder / "data", settings, problem);
  problem.examples = [submissions = folder / "submissions"] {
    std::vector<Example> examples;
    for (const Path& shelf : entries_of(submissions))
      for (const Path& path : entries_of(shelf)) examples.push_back(read_example(path, submissions));
    return examples;
  };
}

}  // namespace judge
