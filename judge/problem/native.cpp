#include "judge/problem/native.hpp"

#include "judge/files/confinement.hpp"
#include "judge/files/encoding.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/coursework/formats.hpp"
#include "judge/problem/coursework/keys.hpp"
#include "judge/problem/coursework/tool_tests.hpp"
#include "judge/problem/exact_rules.hpp"
#include "judge/problem/formats.hpp"
#include "judge/problem/made_inputs.hpp"
#include "judge/problem/output_only.hpp"
#include "judge/problem/statement/files.hpp"

namespace judge {
namespace {

Limits read_limits(const Yaml& yaml, Limits limits) {
  if (const Yaml* time = yaml.find("time")) limits.time = time->duration(kMostLimits.time);
  if (const Yaml* memory = yaml.find("memory")) limits.memory = memory->size(kLeastMemory, kMostLimits.memory);
  if (const Yaml* output = yaml.find("output")) limits.output = output->size(kLeastOutput, kMostLimits.output);
  return limits;
}

void read_all_limits(const Yaml& root, Rules& rules) {
  const Yaml& yaml = root.at("limits", "{time: 1s, memory: 256MB}");
  yaml.allow_keys({"time", "memory", "output", "other_languages"});
  // These two are required: `at` throws if one is missing.
  std::ignore = yaml.at("time", "1s");
  std::ignore = yaml.at("memory", "256MB");
  rules.limits = read_limits(yaml, Limits{});
  if (const Yaml* others = yaml.find("other_languages")) {
    others->allow_keys({"time", "memory", "output"});
    rules.other_languages = read_limits(*others, rules.limits);
  }
}

std::optional<double> read_tolerance(const Yaml& comparison, std::string_view key) {
  constexpr double kLargestTolerance = 1e9;
  const Yaml* value = comparison.find(key);
  if (!value) return {};
  return value->number(0, kLargestTolerance);
}

Comparison read_comparison(const Yaml& yaml) {
  if (yaml.is_scalar()) return {.by = yaml.choice<CompareBy>()};
  yaml.allow_keys({"by", "ignore_case", "ignore_prompts", "tolerance", "absolute_tolerance", "relative_tolerance"});
  const bool has_only_prompts = yaml.find("ignore_prompts") && yaml.entries().size() == 1;
  Comparison comparison{.by = has_only_prompts ? CompareBy::Lines : CompareBy::Tokens};
  if (const Yaml* by = yaml.find("by")) comparison.by = by->choice<CompareBy>();
  const bool searches = comparison.by == CompareBy::Contains || comparison.by == CompareBy::Regex;
  for (const Yaml& entry : yaml.entries()) {
    const bool needs_tokens = has(entry.key(), "tolerance") || (entry.key() == "ignore_case" && !searches);
    if (needs_tokens && comparison.by != CompareBy::Tokens) yaml.fail("tolerances and `ignore_case` need `by: tokens`");
  }
  if (const Yaml* ignore = yaml.find("ignore_case")) comparison.ignore_case = ignore->flag();
  if (const Yaml* ignore = yaml.find("ignore_prompts")) comparison.ignore_prompts = ignore->flag();
  if (comparison.ignore_prompts && comparison.by != CompareBy::Lines && comparison.by != CompareBy::Tokens)
    yaml.fail("`ignore_prompts` needs `by: lines` or `by: tokens`");
  const auto both = read_tolerance(yaml, "tolerance");
  const auto absolute = read_tolerance(yaml, "absolute_tolerance");
  const auto relative = read_tolerance(yaml, "relative_tolerance");
  comparison.absolute_tolerance = absolute ? absolute : both;
  comparison.relative_tolerance = relative ? relative : both;
  return comparison;
}

Translations read_title(const Yaml& yaml) {
  if (!yaml.is_map()) return {{"", yaml.text()}};
  Translations titles;
  for (const Yaml& entry : yaml.entries()) titles[entry.key()] = entry.text();
  return titles;
}

/// Without a language, or with one, as in statement.LANGUAGE.md.
Translations statement_files_in(const Path& folder, const std::string& extension) {
  Translations files;
  for (const Path& file : entries_of(folder)) {
    const Strings parts = split(file.filename().native(), '.');
    if (parts.front() == "statement" && parts.back() == extension && parts.size() <= 3)
      files[parts.size() == 3 ? parts[1] : ""] = file;
  }
  return files;
}

/// Runs `step`, and puts the file and line of `yaml` before the message of an InputError from it. The error's remedy is
/// dropped, since the remedy here is to change that line.
auto located(const Yaml& yaml, auto step) -> decltype(step()) {
  try {
    return step();
  } catch (const InputError& error) {
    yaml.fail(error.what());
  }
}

std::string language_named(const Yaml& at, const std::string& word, const Languages& languages) {
  for (const Language* language : languages.all())
    if (language->family == word) return word;
  return located(at, [&] { return languages.at(word).id; });
}

/// Unless the `language` is stated, the files' names tell it.
ProgramSource read_source(const Yaml& files, const Path& folder, const Languages& languages,
                          const Yaml* language = nullptr) {
  ProgramSource program{.files = read_listed_files(files, folder, languages)};
  if (language) {
    program.language = located(*language, [&] { return languages.at(language->text()).id; });
    return program;
  }
  Strings names;
  for (const SourceFile& file : program.files) names.push_back(file.name);
  program.language = located(files, [&] { return languages.for_program(names).of_files(names).id; });
  return program;
}

ProgramSource bundled_plugin_named(const Yaml& name, const Path& plugins) {
  Strings bundled;
  for (const Path& library : entries_of(plugins)) bundled.push_back(library.stem());
  if (!contains(bundled, name.text()))
    name.fail("no plugin `" + name.text() + "` is bundled; give the path of your own, or " +
              suggest(name.text(), bundled));
  return {.plugin = true, .files = {{.name = "plugin.so", .path = plugins / (name.text() + ".so")}}};
}

ProgramSource read_plugin(const Yaml& yaml, const Path& folder, const Surroundings& surroundings) {
  if (yaml.is_scalar()) Confinement::check(folder / yaml.text());
  const bool is_bare_name = yaml.is_scalar() && !has(yaml.text(), ".") && !fs::exists(folder / yaml.text());
  if (is_bare_name) return bundled_plugin_named(yaml, surroundings.plugins);
  if (yaml.is_scalar() && yaml.text().ends_with(".so"))
    return {.plugin = true, .files = read_listed_files(yaml, folder, surroundings.languages)};
  ProgramSource program = read_source(yaml, folder, surroundings.languages);
  if (program.language != "c" && program.language != "cpp")
    yaml.fail("a plugin is written in C or C++; for another language, name the file without `plugin:`");
  program.plugin = true;
  return program;
}

ProgramSource read_program(const Yaml& yaml, const Path& folder, const Surroundings& surroundings) {
  if (!yaml.is_map()) return read_source(yaml, folder, surroundings.languages);
  yaml.allow_keys({"plugin", "source", "language"});
  const Yaml* plugin = yaml.find("plugin");
  if (plugin && yaml.entries().size() > 1) yaml.fail("give `plugin` or `source`, not both");
  if (plugin) return read_plugin(*plugin, folder, surroundings);
  return read_source(yaml.at("source", "solution.cpp"), folder, surroundings.languages, yaml.find("language"));
}

void read_language_rules(const Yaml& root, const Languages& languages, Problem& problem) {
  if (const Yaml* allowed = root.find("languages"))
    for (const Yaml& item : allowed->items())
      problem.rules.languages.push_back(language_named(item, item.text(), languages));
  if (const Yaml* flags = root.find("flags")) {
    if (!flags->is_map()) flags->fail("give the flags for each language, like `flags: {cpp: -Wall -Werror}`");
    for (const Yaml& entry : flags->entries())
      problem.rules.flags[language_named(entry, entry.key(), languages)] = entry.words();
  }
}

/// `files` is one list for all languages, or a list for each.
void read_supplied_files(const Yaml& files, const Path& folder, const Languages& languages, Problem& problem) {
  const ProgramSource solution =
      problem.programs.contains(ProgramKind::Reference) ? problem.programs.at(ProgramKind::Reference) : ProgramSource{};
  if (!files.is_map() && !problem.rules.task.builds_plainly()) {
    problem.supplied[""] = files_in_place(files, folder);
    return;
  }
  if (!files.is_map()) {
    problem.supplied[""] = read_listed_files(files, folder, languages, &solution);
    return;
  }
  for (const Yaml& entry : files.entries())
    problem.supplied[language_named(entry, entry.key(), languages)] =
        read_listed_files(entry, folder, languages, &solution);
}

std::vector<Example> read_examples(const Path& folder) {
  std::vector<Example> examples;
  for (const Path& verdict_folder : entries_of(folder)) {
    const std::string name = verdict_folder.filename();
    const auto verdict = parse_name<Verdict>(name);
    if (!verdict && fs::is_directory(verdict_folder))
      throw InputError{verdict_folder.string() + " is named after no verdict; " + suggest(name, all_names<Verdict>())};
    for (const Path& path : entries_of(verdict_folder))
      examples.push_back(
          {.name = path.lexically_relative(folder), .files = source_files(path), .verdicts = {*verdict}});
  }
  return examples;
}

void read_checking_rules(const Yaml& root, const Path& folder, Problem& problem) {
  Rules& rules = problem.rules;
  for (const ProgramKind kind : {ProgramKind::Checker, ProgramKind::Interactor}) {
    if (!problem.programs.contains(kind)) continue;
    if (problem.programs[kind].plugin)
      root.find(name_of(kind))->fail("a " + name_of(kind) + " is an ordinary program, not a plugin");
    rules.protocol = {.kind = root.at("protocol", "testlib").choice<ProtocolKind>(), .scores = Scores::Optional};
  }
  rules.input_file = checked_file_name(text_under(root, "input_file", ""), folder / "problem.yaml");
  rules.output_file = checked_file_name(text_under(root, "output_file", ""), folder / "problem.yaml");
  if (!rules.input_file.empty() && rules.input_file == rules.output_file)
    root.find("output_file")->fail("the input and the output need different files");
}

void read_passes(const Yaml& root, Problem& problem) {
  const Yaml* passes = root.find("passes");
  if (!passes) return;
  problem.rules.task.passes = static_cast<int>(passes->integer(2, kMostPasses));
  if (const std::string fault = fault_of_passes(problem); !fault.empty()) passes->fail(fault);
}

/// Throws if a test lacks a file that no program of the problem can make or do without.
void require_inputs_and_answers(const Yaml& root, Problem& problem) {
  const bool has_reference = problem.programs.contains(ProgramKind::Reference);
  const bool has_plugin = has_reference && problem.programs.at(ProgramKind::Reference).plugin;
  const bool can_generate = has_plugin || problem.programs.contains(ProgramKind::Generator);
  const bool needs_answer_files = !has_reference && !problem.has_checker_or_interactor();
  for (TestSource& test : problem.tests) {
    if (test.is_generated() && !can_generate)
      root.find("generate")->fail("nothing can generate these tests; add `generator: FILE`, or a reference plugin");
    if (test.answer) continue;
    if (needs_answer_files && expects_more_than_output(test))
      test.rules.any_output = true;
    else if (needs_answer_files)
      root.fail("test `" + test.name + "` has no answer; add tests/" + test.name +
                ".ans, or `reference: solution.cpp`");
    else if (problem.rules.comparison.by == CompareBy::Regex)
      root.fail("test `" + test.name + "` has no pattern for `compare: regex`; add tests/" + test.name + ".ans");
  }
}

void read_interactions(Problem& problem) {
  if (!problem.programs.contains(ProgramKind::Interactor) && !problem.rules.task.is_multi_pass()) return;
  for (const TestSource& test : problem.tests) {
    if (!test.sample || !test.input) continue;
    if (const Path file = Path{*test.input}.replace_extension(".interaction"); fs::exists(file))
      show_interaction(test.name, file, problem);
  }
}

void check_keys(const Yaml& root, const Yaml* exact_rules) {
  Strings rule_keys = words_of(
      "compare samples score_samples generate groups languages flags files protocol input_file output_file encoding "
      "passes output_only");
  append(rule_keys, all_names<ProgramKind>());
  append(rule_keys, coursework_keys());
  std::erase(rule_keys, name_of(ProgramKind::Grader));
  for (const Yaml& entry : root.entries())
    if (exact_rules && contains(rule_keys, entry.key()))
      entry.fail("`" + entry.key() + "` does not go with `exact_rules`; change it in " + exact_rules->text());
  Strings keys = words_of("title attachments limits raw_tests feedback input_format exact_rules");
  append(keys, rule_keys);
  root.allow_keys(keys);
}

void read_rules(const Yaml& root, const Path& folder, const Surroundings& surroundings, Problem& problem) {
  if (const Yaml* compare = root.find("compare")) problem.rules.comparison = read_comparison(*compare);
  read_task_keys(root, folder, problem);
  for (const std::string& name : all_names<ProgramKind>()) {
    const Yaml* program = root.find(name);
    if (!program) continue;
    const ProgramKind kind = *parse_name<ProgramKind>(name);
    if (kind == ProgramKind::Reference && !problem.rules.task.builds_plainly() && !problem.rules.task.is_output_only())
      set_reference(files_as_listed(*program, folder), surroundings.languages, problem);
    else
      problem.programs[kind] = read_program(*program, folder, surroundings);
  }
  read_language_rules(root, surroundings.languages, problem);
  if (const Yaml* files = root.find("files")) read_supplied_files(*files, folder, surroundings.languages, problem);
  if (root.find("unit_tests")) {
    read_unit_tests_key(root, folder, surroundings.languages, problem);
  } else if (root.find("autograder")) {
    read_autograder_key(root, folder, surroundings, problem);
  } else {
    read_checking_rules(root, folder, problem);
    problem.tests = read_native_tests(folder, root, problem);
    read_passes(root, problem);
    require_inputs_and_answers(root, problem);
    check_tool_tests(root, problem);
    read_native_scoring(root, problem);
    require_earlier_needs(problem.rules.scoring, folder / "problem.yaml");
    read_interactions(problem);
  }
}

/// Empty if the file states none. The key and its value are ASCII, so they can be read before the encoding is known.
std::string encoding_stated_in(const Path& file) {
  const Yaml root = Yaml::load(file);
  const Yaml* encoding = root.find("encoding");
  if (!encoding) return "";
  return located(*encoding, [&] { return checked_encoding(encoding->text()); });
}

}  // namespace

std::string fault_of_passes(const Problem& problem) {
  const Rules& rules = problem.rules;
  if (!rules.task.is_multi_pass()) return "";
  if (problem.programs.contains(ProgramKind::Checker) == problem.programs.contains(ProgramKind::Interactor))
    return "`passes` needs either a `checker` or an `interactor`, which gives each pass its input; name one of them";
  if (rules.protocol.kind != ProtocolKind::Icpc)
    return "`passes` needs `protocol: icpc`, in which nextpass.in asks for another pass";
  if (rules.task.tool_tests)
    return "`passes` does not go with a project, `allow`, `libraries` or tests that are more than an input; remove "
           "those";
  return "";
}

void read_native(const Path& folder, const Surroundings& surroundings, Problem& problem) {
  const Path file = folder / "problem.yaml";
  problem.rules.encoding = encoding_stated_in(file);
  const Yaml root = read_own_yaml(file, problem);
  const Yaml* exact = root.find("exact_rules");
  check_keys(root, exact);

  if (const Yaml* title = root.find("title")) problem.title = read_title(*title);
  for (const auto& [language, statement] : statement_files_in(folder, "md"))
    problem.statement[language] = read_own_text(statement, kMiB, problem);
  if (const Yaml* raw = root.find("raw_tests")) problem.raw_tests = raw->flag();
  if (const Yaml* feedback = root.find("feedback")) problem.feedback = feedback->flag();
  problem.input_format = read_input_format(root);
  problem.examples = [folder] { return read_examples(folder / "submissions"); };
  if (exact) read_exact_rules(folder / exact->text(), folder, surroundings.languages, problem);
  const bool has_exact_limits = problem.rules.limits.time > Millis{0};
  const bool has_usual_limits = root.find("unit_tests") || root.find("autograder") || is_output_only(root);
  if (is_output_only(root)) problem.rules.limits = kUsualOutputOnlyLimits;
  if (root.find("limits") || !(has_exact_limits || has_usual_limits)) read_all_limits(root, problem.rules);
  if (!exact) read_rules(root, folder, surroundings, problem);
  if (problem.rules.task.has_test_files())
    warn_of_unused(files_below(folder / "tests"), folder / "tests", surroundings.languages, problem);
  StatementFiles files{problem};
  for (const auto& [language, pdf] : statement_files_in(folder, "pdf")) files.add_pdf(language, pdf);
  for (const std::string& name : texts_under(root, "attachments"))
    files.add_attachment(clean_name(Path{name}.lexically_normal().native()), folder / name);
}

}  // namespace judge
