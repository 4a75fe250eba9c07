// A multi-pass problem is about what a program can tell its later self through its output alone. So each pass is a new
// guest, which can write nowhere that the next one can read, and only the checker's folder lasts.
#include <fmt/core.h>

#include "judge/grading/tasks/program_runs.hpp"

namespace judge {
namespace {

Run run_one_pass(const ProgramRun& program, const CheckerRun& checker, const sandbox::Input& input) {
  const ProgramRun pass{.judgehost = program.judgehost,
                        .revision = program.revision,
                        .executable = program.executable,
                        .forking = program.forking,
                        .checker = program.checker,
                        .request = program.request,
                        .test = program.test,
                        .input = input,
                        .answer = program.answer,
                        .mode = program.mode,
                        .stop = program.stop,
                        .between_passes = &checker};
  return program.checker.is_interactive() ? run_interactive(pass) : run_batch(pass);
}

Ruling too_many_passes(const ProgramRun& program) {
  const ProgramKind kind = program.checker.is_interactive() ? ProgramKind::Interactor : ProgramKind::Checker;
  return {.verdict = Verdict::JE,
          .message = fmt::format("the problem's {} asked for another pass, and the problem allows only {}",
                                 name_of(kind), program.revision.rules.task.passes)};
}

}  // namespace

Run run_in_passes(const ProgramRun& program) {
  const CheckerRun checker = program.checker.run_for(program.test.rules, program.input, program.answer);
  int pass = 1;
  Run run = run_one_pass(program, checker, program.input);
  while (run.result.verdict == Verdict::AC) {
    const std::optional<sandbox::Input> input = checker.start_next_pass();
    if (!input) return run;
    if (pass == program.revision.rules.task.passes) {
      apply(too_many_passes(program), run.result);
      break;
    }
    ++pass;
    Run next = run_one_pass(program, checker, *input);
    next.result.time = std::max(next.result.time, run.result.time);
    next.result.memory_kb = std::max(next.result.memory_kb, run.result.memory_kb);
    run = std::move(next);
  }
  run.result.pass = pass;
  run.result.message = in_pass(pass, run.result.message);
  return run;
}

}  // namespace judge
