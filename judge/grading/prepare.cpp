#include "judge/grading/prepare.hpp"

#include "judge/files/encoding.hpp"
#include "judge/files/hash.hpp"
#include "judge/grading/figures.hpp"
#include "judge/grading/file_store.hpp"
#include "judge/grading/helper.hpp"
#include "judge/grading/loose_comparison.hpp"
#include "judge/grading/prepare_tasks.hpp"
#include "judge/grading/producer.hpp"
#include "judge/grading/tasks/prerequisites.hpp"
#include "judge/grading/time_limit.hpp"
#include "judge/model/answer_files.hpp"
#include "judge/model/errors.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

Program build_plugin(Judgehost& judgehost, const Program& source, const std::stop_token& stop) {
  Files headers;
  for (const Path& header : entries_of(judgehost.installation().plugin_headers()))
    headers.push_back({"judge" / header.filename(), read_file(header, kMiB)});
  const auto toolchain = judgehost.toolchain("plugin-" + source.language);
  const Recipe recipe{.toolchain = toolchain,
                      .layout = lay_out(toolchain->language, read_stored(judgehost, source.files), headers)};
  const Build built = build(judgehost, recipe, stop);
  if (!built.succeeded) throw InputError{"the plugin does not compile:\n" + built.message, Refusal::BrokenProblem};
  const Hash library = std::ranges::find(built.files, "program", &StoredFile::name)->content;
  return {.files = {{.name = "plugin.so", .content = library}}};
}

/// Those that have a say in a verdict.
std::map<ProgramKind, Program> judging_programs(const Revision& revision) {
  std::map<ProgramKind, Program> programs;
  for (const ProgramKind kind : {ProgramKind::Checker, ProgramKind::Interactor, ProgramKind::Grader})
    if (revision.programs.contains(kind)) programs[kind] = revision.programs.at(kind);
  return programs;
}

Strings kinds_of_plugin(Judgehost& judgehost, const Program& plugin, const Limits& limits,
                        const std::stop_token& stop) {
  const Hash listing = judgehost.cache().remember(hash_of_parts({"duties", plugin.files.at(0).content}), [&] {
    std::string names;
    for (const ProgramKind kind : Helper{judgehost, plugin, ProgramKind::Reference, limits, stop}.kinds())
      names += name_of(kind) + "\n";
    return judgehost.cache().put(names);
  });
  return lines_of(read_all(judgehost.open(listing)));
}

Program stored_program(Judgehost& judgehost, const Problem& problem, const ProgramSource& source, FileStore& store) {
  return {.language =
              problem.has_exact_rules ? source.language : preferred_language(judgehost, problem.rules, source.language),
          .files = store.files(source.files)};
}

std::map<ProgramKind, Program> stored_programs(Judgehost& judgehost, const Problem& problem, FileStore& store,
                                               const std::stop_token& stop) {
  judgehost.keep_secret(problem.folder);
  std::map<ProgramKind, Program> programs;
  for (const auto& [kind, source] : problem.programs) {
    Program program = stored_program(judgehost, problem, source, store);
    if (kind == ProgramKind::Validator) program.name = source.name;
    if (source.plugin && !source.language.empty()) program = build_plugin(judgehost, program, stop);
    if (source.plugin && kind == ProgramKind::Reference)
      for (const std::string& other : kinds_of_plugin(judgehost, program, problem.rules.limits, stop))
        programs.try_emplace(*parse_name<ProgramKind>(other), program);
    programs[kind] = std::move(program);
  }
  return programs;
}

/// They have no part in a verdict, so nothing about them is worth a warning here.
std::vector<Program> stored_accepted(Judgehost& judgehost, const Problem& problem) {
  FileStore silent{judgehost, problem};
  std::vector<Program> programs;
  for (const ProgramSource& source : problem.accepted) {
    programs.push_back(stored_program(judgehost, problem, source, silent));
    programs.back().name = source.name;
  }
  return programs;
}

void check_patterns(Judgehost& judgehost, const Test& test, const Rules& rules) {
  if (test.rules.comparison.value_or(rules.comparison).by != CompareBy::Regex) return;
  check_pattern(read_all(judgehost.open(test.answer)));
  if (!test.errors.empty()) check_pattern(read_all(judgehost.open(test.errors)));
  for (const StoredFile& file : test.expected)
    if (const std::string text = read_all(judgehost.open(file.content)); !is_binary(text)) check_pattern(text);
}

/// All but its answer.
Test stored_test(Judgehost& judgehost, const TestSource& source, Producer& generator, FileStore& store) {
  Test test{.name = source.name,
            .sample = source.sample,
            .rules = source.rules,
            .title = source.title,
            .errors = source.errors ? store.test(*source.errors) : "",
            .files = store.test_files(source.files),
            .expected = store.test_files(source.expected)};
  if (source.input)
    test.input = store.test(*source.input);
  else if (source.is_generated())
    test.input = generator.output(source.arguments, std::nullopt);
  else
    test.input = judgehost.cache().put(source.input_text);
  return test;
}

/// Stores the files of each test, and has the problem's programs make those that are missing.
std::vector<Test> stored_tests(Judgehost& judgehost, const Problem& problem, const Revision& revision, FileStore& store,
                               const std::stop_token& stop) {
  Producer generator{judgehost, revision, ProgramKind::Generator, stop};
  Producer reference{judgehost, revision, ProgramKind::Reference, stop};
  const bool can_make_answers = reference.exists() && !revision.programs.contains(ProgramKind::Interactor) &&
                                !revision.rules.task.is_multi_pass();
  const auto answer_for = [&](const TestSource& source, const Test& test) {
    if (source.answer) return store.test(*source.answer);
    if (source.answer_text || !can_make_answers) return judgehost.cache().put(source.answer_text.value_or(""));
    if (revision.rules.task.has_plain_answers()) return reference.output(Strings{}, test.input);
    return answer_of_reference(judgehost, revision, test, stop);
  };

  std::vector<Test> tests;
  for (const TestSource& source : problem.tests) {
    try {
      Test test = stored_test(judgehost, source, generator, store);
      test.answer = answer_for(source, test);
      check_patterns(judgehost, test, revision.rules);
      tests.push_back(std::move(test));
    } catch (const InputError& error) {
      throw InputError{prefixed("on test `" + source.name + "`, ", message_of(error))};
    }
  }
  return tests;
}

/// Gives the revision its tests, and with unit tests also their points.
void add_tests(Judgehost& judgehost, const Problem& problem, Revision& revision, FileStore& store, Messages& warnings,
               const std::stop_token& stop) {
  const TaskRules& task = revision.rules.task;
  const bool has_reference = revision.programs.contains(ProgramKind::Reference);
  if (task.kind != TaskKind::Gradescope) require_installed(judgehost, revision);
  if (task.is_project() && has_reference) require_reference_to_build(judgehost, revision, stop);
  if (problem.add_cases) {
    Problem with_cases = problem;
    problem.add_cases(cases_of_reference(judgehost, revision, warnings, stop), with_cases);
    revision.rules = with_cases.rules;
    require_installed(judgehost, revision);  // Now for the checks.
    revision.tests = stored_tests(judgehost, with_cases, revision, store, stop);
    return;
  }
  revision.tests = stored_tests(judgehost, problem, revision, store, stop);
  if (problem.has_exact_rules) return;
  if (task.kind == TaskKind::Gradescope) settle_autograder(judgehost, revision, warnings, stop);
  if (task.kind == TaskKind::GithubClassroom) withhold_solved_starter(judgehost, revision, warnings, stop);
}

void require_room_for_public_inputs(Judgehost& judgehost, const Revision& revision) {
  Bytes size = 0;
  for (const Test& test : revision.tests)
    if (!test.sample) size += size_of(judgehost.open(test.input));
  if (size > kMaxPublicInputsSize)
    throw InputError{"its inputs come to " + format_size(size) + ", and those of an output-only problem may have " +
                     format_size(kMaxPublicInputsSize) + ", since they are downloaded; make them smaller"};
}

/// So that a checker that does not compile is found now, and not by the first submission.
void compile_judging_programs(Judgehost& judgehost, const Revision& revision, const std::stop_token& stop) {
  for (const auto& [kind, program] : judging_programs(revision)) {
    const Helper compiled{judgehost, program, kind, revision.rules.limits, stop};
  }
}

}  // namespace

std::string preferred_language(Judgehost& judgehost, const Rules& rules, const std::string& id) {
  for (const std::string& other : rules.preferred)
    if (const Language& better = judgehost.languages().at(other); better.family == id && is_installed(better))
      return other;
  return id;
}

std::map<ProgramKind, Program> prepare_programs(Judgehost& judgehost, const Problem& problem,
                                                const std::stop_token& stop) {
  FileStore store{judgehost, problem};
  return stored_programs(judgehost, problem, store, stop);
}

Revision prepare(Judgehost& judgehost, const Problem& problem, const std::stop_token& stop, const Revision* previous,
                 const OnWarning& on_warning) try {
  Revision revision{static_cast<const Specification&>(problem)};
  FileStore store{judgehost, problem};
  revision.programs = stored_programs(judgehost, problem, store, stop);
  for (const ProgramSource& source : problem.more_validators) {
    Program validator = stored_program(judgehost, problem, source, store);
    validator.name = source.name;
    revision.more_validators.push_back(std::move(validator));
  }
  if (!revision.generates_inputs()) revision.accepted = stored_accepted(judgehost, problem);
  for (const auto& [language, files] : problem.supplied) revision.supplied[language] = store.files(files);
  for (const auto& [role, files] : problem.task_files) revision.task_files[role] = store.files(files);
  revision.statement_files = store.raw_files(problem.statement_files);
  for (const auto& [name, text] : problem.whole_samples)
    revision.whole_samples.push_back({.name = name, .content = judgehost.cache().put(text)});
  Messages warnings;
  draw_pdf_figures(judgehost, problem, revision, warnings, stop);
  add_tests(judgehost, problem, revision, store, warnings, stop);
  if (revision.rules.task.is_output_only()) require_room_for_public_inputs(judgehost, revision);
  if (on_warning) {
    std::ranges::for_each(store.warnings(), on_warning);
    std::ranges::for_each(warnings, on_warning);
  }
  compile_judging_programs(judgehost, revision, stop);
  if (problem.inferred_time) infer_time_limit(judgehost, problem, revision, previous, stop);
  revision.hash = hash_of(to_json(revision));
  return revision;
} catch (const InputError& error) {
  throw InputError{prefixed(problem.folder.string() + ": ", message_of(error)), Refusal::BrokenProblem};
}

Hash grading_hash(const Revision& revision) {
  Revision judged{{.rules = revision.rules}};
  judged.tests = revision.tests;
  judged.programs = judging_programs(revision);
  judged.supplied = revision.supplied;
  judged.task_files = revision.task_files;
  for (Test& test : judged.tests) test.title.clear();
  return hash_of(to_json(judged));
}

}  // namespace judge
