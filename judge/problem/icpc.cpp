// An ICPC package's problem.yaml, and what DOMjudge adds to it.
#include "judge/problem/icpc.hpp"

#include <fmt/core.h>

#include <boost/regex.hpp>

#include "judge/model/errors.hpp"
#include "judge/problem/made_inputs.hpp"
#include "judge/problem/statement/packages.hpp"

namespace judge {
namespace {

/// Not blank, not a comment and not the heading of a section.
bool must_be_ini_setting(std::string_view line) {
  return !line.empty() && !line.starts_with(';') && !line.starts_with('#') && !line.starts_with('[');
}

/// These keys name programs that are installed in DOMjudge, and that the package does not hold.
void refuse_special_program(const DomjudgeKeys& keys, const char* key, const char* usual, const Path& file) {
  if (keys.contains(key) && keys.at(key) != usual) refuse_feature(file, fmt::format("`{} = {}`", key, keys.at(key)));
}

DomjudgeKeys read_domjudge_keys(const Path& file, Problem& problem) {
  // The value is in double quotes, in single quotes, or bare up to a comment.
  static const boost::regex kSetting{R"re(\s*([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^;#]*)).*)re"};
  DomjudgeKeys keys;
  if (!fs::exists(file)) return keys;
  for (const std::string& line : lines_of(replace_all(read_own_text(file, kMiB, problem), "\u00A0", " "))) {
    if (boost::smatch match; boost::regex_match(line, match, kSetting))
      keys[lower(match.str(1))] = trim(match.format("$2$3$4"));
    else if (must_be_ini_setting(trim(line)))
      throw InputError{fmt::format("{}: `{}` is not of the form `key = value`", file.native(), trim(line))};
  }
  std::erase_if(keys, [](const auto& entry) { return entry.second.empty(); });
  const Strings known = words_of(
      "name timelimit special_run special_compare externalid probid allow_submit allow_judge points color short-name");
  for (const auto& [key, value] : keys)
    if (!contains(known, key))
      problem.warn(
          fmt::format("{}: the key `{}` is unknown, and ignored; {}", file.native(), key, suggest(key, known)));
  refuse_special_program(keys, "special_compare", "compare", file);
  refuse_special_program(keys, "special_run", "run", file);
  if (keys.contains("points") && keys.at("points") != "1")
    problem.warn(file.string() +
                 ": `points` weighs the problem in a contest, and is ignored; give it in an assignment");
  return keys;
}

Translations read_titles(const Yaml& root, const Path& folder, Problem& problem) {
  Translations titles;
  if (const Yaml* name = root.find("name"); name && name->is_map())
    for (const Yaml& entry : name->entries()) titles[entry.key()] = entry.text();
  else if (name)
    titles[""] = name->text();
  if (!titles.empty()) return titles;
  for (const Path& file : entries_of(folder / "problem_statement")) {
    if (file.extension() != ".tex") continue;
    const std::string text = read_own_text(file, kMiB, problem);
    if (boost::smatch match; boost::regex_search(text, match, boost::regex{R"(\\problemname\{([^}\n]+)\})"}))
      titles[language_of_statement(file)] = match[1];
  }
  return titles;
}

void refuse_icpc_features(const Yaml& root, const Path& file) {
  if (const Yaml* constants = root.find("constants"); constants && !constants->entries().empty())
    refuse_feature(file, "`constants`");
  if (const Yaml* writing = root.find("allow_file_writing"); writing && writing->flag())
    refuse_feature(file, "`allow_file_writing`");
  if (root.find("libraries")) refuse_feature(file, "`libraries`");
  for (const Yaml* grading : {root.find("grading"), root.find("scoring")}) {
    if (!grading) continue;
    if (text_under(*grading, "objective", "max") != "max") refuse_feature(file, "`objective: min`");
    for (const char* key : {"on_reject", "accept_score", "reject_score", "range"})
      if (grading->find(key)) refuse_feature(file, fmt::format("`{}` outside testdata.yaml", key));
  }
  if (const Path folder = file.parent_path() / "static_validator"; fs::exists(folder))
    refuse_feature(folder, "static validation");
}

IcpcSettings::Version read_format_version(const Yaml& root, const Path& file) {
  const std::string version = text_under(root, "problem_format_version", "legacy");
  if (version == "legacy" || version == "legacy-icpc") return IcpcSettings::Version::Legacy;
  if (version == "2023-07" || version == "2023-07-draft") return IcpcSettings::Version::Draft;
  if (version != "2025-09") refuse_feature(file, "the format version " + version);
  return IcpcSettings::Version::Final;
}

IcpcSettings read_icpc_settings(const Yaml& root, const Path& file, Protocol& protocol) {
  IcpcSettings settings{.version = read_format_version(root, file)};
  Strings kinds;
  for (const char* key : {"type", "validation"})
    if (const Yaml* value = root.find(key)) append(kinds, value->words());
  for (const std::string& kind : kinds)
    if (!contains(words_of("pass-fail scoring interactive multi-pass submit-answer default custom score"), kind))
      refuse_feature(file, fmt::format("the type `{}`", kind));
  settings.scoring = contains(kinds, "scoring");
  if (settings.scoring && contains(kinds, "pass-fail"))
    root.find("type")->fail("`type` is pass-fail or scoring, not both");

  const Path folder = file.parent_path();
  const bool has_validator = fs::exists(folder / "output_validator") || fs::exists(folder / "output_validators");
  settings.interactive = contains(kinds, "interactive");
  settings.multi_pass = contains(kinds, "multi-pass");
  settings.submit_answer = contains(kinds, "submit-answer");
  if (settings.submit_answer && (settings.interactive || settings.multi_pass))
    throw InputError{file.string() +
                     ": `submit-answer` runs no program, so it is neither interactive nor multi-pass; "
                     "remove one of these types"};
  settings.custom_validator =
      settings.interactive || settings.multi_pass || contains(kinds, "custom") || (!settings.legacy() && has_validator);
  if (const Yaml* flags = root.find("validator_flags")) settings.validator_flags = flags->words();
  if (contains(kinds, "score")) protocol.scores = Scores::Required;
  if (!settings.legacy() && settings.scoring) protocol.scores = Scores::Optional;
  return settings;
}

void warn_of_unknown_validators(const Path& data, Problem& problem) {
  Strings names;
  if (const auto first = problem.programs.find(ProgramKind::Validator); first != problem.programs.end())
    names.push_back(first->second.name);
  for (const ProgramSource& validator : problem.more_validators) names.push_back(validator.name);
  for (const auto& [name, reason] : problem.unrun_validators) names.push_back(name);
  for (const TestSource& test : problem.tests)
    for (const auto& [meant, arguments] : test.rules.arguments_by_validator)
      if (std::ranges::none_of(names, [&](const std::string& name) { return is_called(name, meant); }))
        problem.warn(fmt::format("{} has arguments for the input validator `{}`, and there is none of that name",
                                 data.native(), meant));
}

}  // namespace

void read_icpc(const Path& folder, const Surroundings& surroundings, Problem& problem) {
  const Path file = folder / "problem.yaml";
  refuse_misnamed(file);
  const Yaml root = fs::exists(file) ? read_own_yaml(file, problem) : Yaml::parse("", file);
  const IcpcSettings settings = read_icpc_settings(root, file, problem.rules.protocol);
  refuse_icpc_features(root, file);
  if (settings.submit_answer) problem.rules.task.kind = TaskKind::OutputOnly;
  warn_of_other_keys(root, file,
                     words_of("problem_format_version type name uuid version author credits source source_url license "
                              "rights_owner embargo_until keywords limits validation validator_flags grading scoring "
                              "languages allow_file_writing constants input_format"),
                     problem);
  const DomjudgeKeys ini = read_domjudge_keys(folder / "domjudge-problem.ini", problem);
  read_icpc_programs(folder, settings, surroundings.languages, problem);

  problem.input_format = read_input_format(root);
  problem.title = read_titles(root, folder, problem);
  if (problem.title.empty() && ini.contains("name")) problem.title[""] = ini.at("name");

  read_icpc_limits(root, ini, folder, settings, surroundings.given, problem);
  if (const Yaml* allowed = root.find("languages"); allowed && allowed->words() != Strings{"all"})
    for (const std::string& code : allowed->words()) problem.rules.languages.push_back(icpc_language(code));
  problem.rules.preferred = {"pypy"};  // The packages' limits assume it.
  problem.raw_tests = true;

  read_icpc_groups(folder / "data", settings, problem);
  read_icpc_grader(folder, surroundings.languages, problem);
  read_icpc_extras(folder / "data", settings, surroundings.languages, problem);
  warn_of_unknown_validators(folder / "data", problem);
  read_icpc_examples(folder / "submissions", settings, problem);
  read_icpc_statements(folder, problem);
}

}  // namespace judge
