#include "judge/grading/trial.hpp"

#include "judge/grading/checks.hpp"
#include "judge/grading/solution.hpp"
#include "judge/grading/tasks/prerequisites.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

TestResult with_output(const std::string& name, Run run) {
  constexpr size_t kKept = 8 * kKiB;
  run.result.name = name;
  run.result.sample = true;
  run.result.output = valid_utf8(shorten(read_all(run.output.file(), kKept + 1), kKept));
  if (run.result.errors.empty()) run.result.errors = valid_utf8(shorten(run.report.errors, kKept));
  return std::move(run.result);
}

/// There is no answer to compare with, so any output is accepted.
TestResult run_on_own_input(const Solution& solution, const std::string& input) {
  const Fd no_answer = sandbox::Input{}.reader();
  Run run = solution.run(sandbox::Input{input}, no_answer);
  if (run.result.verdict == Verdict::WA || run.result.verdict == Verdict::PE)
    run.result = {.verdict = Verdict::AC, .time = run.result.time, .memory_kb = run.result.memory_kb};
  return with_output("your input", std::move(run));
}

std::vector<TestResult> run_on_samples(const TaskType& solution, const std::vector<Test>& tests) {
  std::vector<TestResult> results;
  for (const Test& test : tests) {
    if (!test.sample || test.rules.check != CheckKind::None) continue;
    results.push_back(with_output(test.name, solution.run(test, RunMode::Plain)));
    results.back().title = test.title;
    if (results.size() == kMaxTrialSamples || results.back().verdict == Verdict::TLE) break;
  }
  return results;
}

}  // namespace

Judgement try_out(Judgehost& judgehost, const Task& task, const std::optional<std::string>& input,
                  const std::stop_token& stop) {
  Revision revision = *task.revision;
  if (input && revision.rules.task.kind == TaskKind::Program) {
    revision.programs.clear();
    revision.rules.task.passes = 0;  // Without the checker, nothing gives a second input.
  }
  revision.rules.task.required.clear();  // Work that is being tried need not be complete.
  require_installed(judgehost, revision);
  const Attempted attempted{
      .judgehost = judgehost, .revision = revision, .language = task.language, .files = task.files, .stop = stop};
  const std::unique_ptr<TaskType> solution = task_for(attempted);
  std::optional<std::string> complaint = complaint_of_rules(attempted, *solution);
  if (!complaint) complaint = solution->compile();
  if (complaint) return {.verdict = Verdict::CE, .message = std::move(*complaint)};

  Judgement judgement{.verdict = Verdict::AC};
  if (const auto* program = dynamic_cast<const Solution*>(solution.get()); program && input)
    judgement.tests.push_back(run_on_own_input(*program, *input));
  else
    judgement.tests = run_on_samples(*solution, revision.tests);
  for (const TestResult& test : judgement.tests)
    if (judgement.verdict == Verdict::AC) judgement.verdict = test.verdict;
  return judgement;
}

}  // namespace judge
