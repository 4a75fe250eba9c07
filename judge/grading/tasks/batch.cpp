#include <fcntl.h>

#include "judge/grading/tasks/program_runs.hpp"
#include "judge/language/build.hpp"

namespace judge {
namespace {

void execute_with_files(const ProgramRun& program, const RunPlan& plan, Run& run) {
  const Rules& rules = program.revision.rules;
  const sandbox::Folder folder = program.judgehost.sandbox().folder();
  program.executable.copy_to(folder);
  sandbox::Request request = plan.request;
  request.folder = folder.path();
  request.writable_file = rules.output_file;
  if (!rules.input_file.empty()) sandbox::copy_all(program.input.reader(), folder.create(rules.input_file));
  if (!rules.output_file.empty()) std::ignore = folder.create(rules.output_file);

  const sandbox::Input nothing;
  const sandbox::Output ignored;
  const sandbox::Input& standard_input = rules.input_file.empty() ? program.input : nothing;
  const sandbox::Output& standard_output = rules.output_file.empty() ? run.output : ignored;
  run.report = program.judgehost.sandbox().run(request, standard_input, standard_output, plan.turn);
  if (rules.output_file.empty()) return;
  // The guest's write to a full disk fails, and its output would pass for a wrong one.
  if (fs::space(folder.path()).available < kMiB)
    throw std::system_error{ENOSPC, std::generic_category(), "cannot write in " + request.folder};
  sandbox::copy_all(Fd::open(folder.path() / rules.output_file, O_RDONLY), run.output.file());
}

void judge_run(const ProgramRun& program, const RunPlan& plan, Run& run) {
  note_usage(plan, run);
  if (note_failure(plan, program.executable.recipe().toolchain->language.out_of_memory, run)) return;
  if (program.between_passes)
    apply(program.checker.rule_on(*program.between_passes, run.output.file()), run.result);
  else
    program.checker.check(program.test.rules, program.input, program.answer, run.output.file(), run.result);
}

std::optional<Run> accepted_run_of_copy(const ProgramRun& program, const RunPlan& plan) {
  // Copies share their server. And a copy's run may be checked and then done over, which a pass cannot be.
  if (program.between_passes) return {};
  // A fork server is for one command line.
  if (program.mode != RunMode::First || !program.test.rules.arguments.empty()) return {};
  auto forked = program.forking.try_run(program.judgehost.sandbox(), program.request, program.input, program.stop);
  if (!forked) return {};
  Run run{.output = std::move(forked->output), .report = std::move(forked->report)};
  judge_run(program, plan, run);
  if (run.result.verdict != Verdict::AC) return {};
  return run;
}

}  // namespace

Run run_batch(const ProgramRun& program) {
  const Rules& rules = program.revision.rules;
  RunPlan plan = plan_run(program.judgehost, program.request, program.mode, program.stop);
  append(plan.request.argv, program.test.rules.arguments);
  const bool uses_streams = rules.input_file.empty() && rules.output_file.empty();
  if (uses_streams)
    if (std::optional<Run> accepted = accepted_run_of_copy(program, plan)) return std::move(*accepted);

  Run run;
  const auto own_folder = program.executable.give_own_folder(plan.request);
  if (uses_streams)
    run.report = program.judgehost.sandbox().run(plan.request, program.input, run.output, plan.turn);
  else
    execute_with_files(program, plan, run);
  judge_run(program, plan, run);
  return run;
}

}  // namespace judge
