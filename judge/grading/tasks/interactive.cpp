#include "judge/grading/tasks/program_runs.hpp"
#include "judge/language/build.hpp"

namespace judge {
namespace {

/// An interactor's rejection outranks the crash or the time-out that it causes.
bool interactor_decides(const Checker::Dialogue& dialogue, const std::optional<Failure>& failure) {
  if (!failure || dialogue.solution.killed == sandbox::Kill::Partner) return true;
  return dialogue.ruled_first && dialogue.ruling.verdict != Verdict::AC;
}

Run run_against(const CheckerRun& interactor, const ProgramRun& program) {
  const Strings& out_of_memory = program.executable.recipe().toolchain->language.out_of_memory;
  RunPlan plan = plan_run(program.judgehost, program.request, program.mode, program.stop);
  append(plan.request.argv, program.test.rules.arguments);
  const auto own_folder = program.executable.give_own_folder(plan.request);
  plan.request.permissions.scripts = false;  // Or it could signal the interactor.
  const Checker::Dialogue dialogue =
      program.checker.interact(interactor, plan.request, program.test.rules, program.input, program.answer, plan.turn);
  Run run{.report = dialogue.solution};
  note_usage(plan, run);
  if (interactor_decides(dialogue, failure_of(run.report, plan.judged_by, out_of_memory)))
    apply(dialogue.ruling, run.result);
  else
    note_failure(plan, out_of_memory, run);
  return run;
}

}  // namespace

Run run_interactive(const ProgramRun& program) {
  if (program.between_passes) return run_against(*program.between_passes, program);
  return run_against(program.checker.run_for(program.test.rules, program.input, program.answer), program);
}

}  // namespace judge
