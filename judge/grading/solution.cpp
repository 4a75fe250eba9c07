#include "judge/grading/solution.hpp"

#include <fmt/core.h>

#include "judge/files/encoding.hpp"
#include "judge/files/hash.hpp"
#include "judge/grading/tasks/program_runs.hpp"
#include "judge/grading/tasks/project.hpp"
#include "judge/language/adapt.hpp"
#include "judge/language/gather.hpp"
#include "judge/language/libraries.hpp"
#include "judge/language/step.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

/// Students hand in copies of samples with their code. A program that reads such a file when it is there, and standard
/// input otherwise, must not find it here.
Files without_samples(Files files, const Revision& revision, const Languages& languages) {
  if (std::ranges::none_of(files, [&](const File& file) { return languages.is_code(file.name); })) return files;
  std::erase_if(files, [&](const File& file) {
    if (languages.is_code(file.name) || trim(file.bytes).empty()) return false;
    const Hash input = hash_of(std::string{trim(clean_text(file.bytes))} + "\n");
    return std::ranges::any_of(revision.tests, [&](const Test& test) { return test.sample && test.input == input; });
  });
  return files;
}

/// Of a whole folder, what `submit` would have taken for a problem that wants only the program.
Files program_among(const Attempted& attempted, const Language& language) {
  if (!attempted.revision.rules.task.takes_whole_folder()) return attempted.files;
  const GatherOptions options{.problem = attempted.revision.id, .language = &language};
  try {
    const Files program =
        gather_program(attempted.files, attempted.judgehost.languages().with({language.id}), options).files;
    return program.empty() ? attempted.files : program;
  } catch (const InputError&) {
    return attempted.files;  // Laying them out says the same, as a verdict.
  }
}

Recipe recipe_for(const Attempted& attempted) {
  Judgehost& judgehost = attempted.judgehost;
  const Revision& revision = attempted.revision;
  const Rules& rules = revision.rules;
  if (rules.task.is_project()) return recipe_for_project(attempted);

  Recipe recipe{.toolchain = judgehost.toolchain(attempted.language)};
  const Language& language = recipe.toolchain->language;
  recipe.flags = flags_for(rules, language);
  Files supplied = read_stored(judgehost, supplied_for(revision, language));
  std::erase_if(supplied, [&](const File& file) {
    return judgehost.languages().of_file(file.name) && !language.is_source(file.name);
  });
  const Languages languages = judgehost.languages().with({language.id});
  recipe.layout =
      lay_out(language, without_samples(program_among(attempted, language), revision, languages), supplied,
              {.problem = revision.id, .encoding = rules.encoding, .reserved = {rules.input_file, rules.output_file}});
  add_libraries(read_stored(judgehost, revision.files_for(FileRole::Libraries)), recipe);
  return recipe;
}

/// Valgrind sees no allocation in a static program.
Build build_for_valgrind(const Attempted& attempted, const Recipe& recipe) {
  Step step{.toolchain = recipe.toolchain,
            .argv = compiler_command(attempted.judgehost, recipe.toolchain, attempted.stop),
            .files = FileTree{store_files(attempted.judgehost, recipe.layout.files)}.files()};
  for (const Strings& words : {{"-DONLINE_JUDGE", "-I."},
                               recipe.layout.sources,
                               recipe.layout.arguments,
                               recipe.flags,
                               Strings{"-g", "-O0", "-w", "-lm", "-o", "checked-program"}})
    append(step.argv, words);
  const StepResult made = run_step(attempted.judgehost, step, attempted.stop);
  if (!made.succeeded) return {.message = made.output};
  FileTree files;
  for (const StoredFile& file : made.files)
    if (file.name == "checked-program") files.add({.name = "program", .content = file.content});
  for (const StoredFile& file : step.files)
    if (contains(recipe.layout.data, file.name)) files.add(file);
  return {.succeeded = true, .files = files.files()};
}

}  // namespace

Solution::Solution(const Attempted& attempted) : attempted_{attempted}, recipe_{recipe_for(attempted)} {
  const Revision& revision = attempted.revision;
  const Rules& rules = revision.rules;
  limits_ = rules.limits_for(attempted.judgehost.languages().at(attempted.language).native);
  memory_includes_allowance_ = limits_.memory != rules.limits.memory;
  const Rules checking{.limits = limits_,
                       .comparison = rules.comparison,
                       .protocol = rules.protocol,
                       .input_file = rules.input_file,
                       .output_file = rules.output_file,
                       .task = {.tool_tests = rules.task.tool_tests,
                                .run = rules.task.run,
                                .program_name = rules.task.program_name,
                                .allows_files = rules.task.allows_files,
                                .allows_processes = rules.task.allows_processes,
                                .passes = rules.task.passes}};
  Strings parts{recipe_.key(), to_json(checking), fmt::format("{}", memory_includes_allowance_)};
  for (const ProgramKind kind : {ProgramKind::Checker, ProgramKind::Interactor})
    parts.push_back(revision.programs.contains(kind) ? to_json(revision.programs.at(kind)) : "");
  conditions_ = hash_of_parts(parts);
}

Build Solution::build_program() const {
  if (attempted_.revision.rules.task.is_project()) return build_project(attempted_, recipe_);
  if (attempted_.for_valgrind) return build_for_valgrind(attempted_, recipe_);
  return build(attempted_.judgehost, recipe_, attempted_.stop);
}

bool Solution::can_be_forked() const {
  Judgehost& judgehost = attempted_.judgehost;
  const Language& language = recipe_.toolchain->language;
  if (!language.forks || language.allows_files || attempted_.revision.rules.task.is_project() ||
      !suits_forking(language, recipe_.layout))
    return false;
  return judgehost.self_tests().require(judgehost, recipe_.toolchain, attempted_.stop).forks;
}

std::optional<std::string> Solution::compile() {
  Judgehost& judgehost = attempted_.judgehost;
  Build built = build_program();
  if (!built.succeeded) return built.message;
  for (const File& resource : recipe_.layout.resources) {
    const auto clashes = [&](const StoredFile& made) { return paths_clash(made.name, resource.name); };
    if (std::ranges::none_of(built.files, clashes))
      built.files.push_back({.name = resource.name, .content = judgehost.cache().put(resource.bytes)});
  }
  executable_.emplace(judgehost, recipe_, built);
  if (can_be_forked()) forking_.allow(leading_imports(recipe_.toolchain->language, recipe_.layout));
  if (!checker_) checker_.emplace(judgehost, attempted_.revision, attempted_.stop);
  return {};
}

bool Solution::compile_for_diagnosis() {
  recipe_.diagnostic = true;
  const std::optional<std::string> complaint = compile();
  return !complaint;
}

Run Solution::run(const Test& test, RunMode mode) const {
  Judgehost& judgehost = attempted_.judgehost;
  return run(sandbox::Input{judgehost.open(test.input)}, judgehost.open(test.answer), test, mode);
}

Run Solution::run(const sandbox::Input& input, const Fd& answer, const Test& test, RunMode mode) const {
  const TaskRules& task = attempted_.revision.rules.task;
  ProgramRun program{.judgehost = attempted_.judgehost,
                     .revision = attempted_.revision,
                     .executable = *executable_,
                     .forking = forking_,
                     .checker = *checker_,
                     .request = executable_->request(test.rules.limits.value_or(limits_), memory_includes_allowance_),
                     .test = test,
                     .input = input,
                     .answer = answer,
                     .mode = mode,
                     .stop = attempted_.stop};
  if (task.is_project()) start_by_run_line(attempted_, executable_->folder(), program.request);

  const bool needs_own_folder = task.tool_tests || recipe_.toolchain->language.allows_files;
  auto* run_it = needs_own_folder || mode == RunMode::UnderValgrind ? run_as_tool : run_batch;
  if (checker_->is_interactive()) run_it = run_interactive;
  if (task.is_multi_pass()) run_it = run_in_passes;
  Run run = run_it(program);
  if (run.result.verdict != Verdict::AC)
    run.result.errors = both_ends(in_authors_terms(run.report.errors, recipe_.layout, executable_->folder()));
  return run;
}

}  // namespace judge
