#include "judge/feedback/explain.hpp"

#include "judge/feedback/crash.hpp"
#include "judge/feedback/hints.hpp"
#include "judge/feedback/hunt.hpp"
#include "judge/model/errors.hpp"

namespace judge {
namespace {

/// An input that the submission fails.
struct Trial {
  sandbox::Input input;
  Fd answer;
  bool hidden;
  TestRules rules;
};

Strings hints_from(const Solution& solution, const Rules& rules, const Trial& trial) {
  constexpr Bytes kLongestExamined = 4 * kMiB;
  const Solution::Run run = solution.run(trial.input, trial.answer, trial.rules);
  const Evidence evidence{.verdict = *run.result.verdict,
                          .output = read_all(run.output.file(), kLongestExamined),
                          .answer = read_all(trial.answer, kLongestExamined),
                          .errors = run.report.errors,
                          .exit_code = run.report.exit_code,
                          .hidden = trial.hidden,
                          .input_file = rules.input_file,
                          .output_file = rules.output_file};
  return run_hints(evidence, solution.recipe().toolchain->language, solution.recipe().layout);
}

std::optional<Crash> find_crash(Solution& solution, const std::vector<Trial>& trials, Verdict verdict) {
  const Language& language = solution.recipe().toolchain->language;
  if (!language.diagnose.empty() && !solution.compile_for_diagnosis()) return {};
  for (const Trial& trial : trials) {
    const sandbox::Report report = solution.run(trial.input, trial.answer, trial.rules).report;
    const auto crash = report.succeeded()
                           ? std::nullopt
                           : read_crash(report.errors, language.syntax, solution.recipe().layout, trial.hidden);
    if (crash && (verdict != Verdict::MLE || crash->kind == CrashKind::Recursion)) return crash;
  }
  return {};
}

Feedback explain_runs(Workbench& bench, const Revision& revision, Solution& solution, const Judgement& judgement,
                      const std::stop_token& stop) {
  const Verdict verdict = *judgement.verdict;
  Feedback feedback;
  std::vector<Trial> trials;
  if (contains(std::array{Verdict::AC, Verdict::WA, Verdict::PE, Verdict::RE}, verdict)) {
    try {
      const Hunted hunted = hunt(bench, revision, solution, {}, stop);
      feedback = {.counterexample = hunted.found, .note = hunted.note};
      if (hunted.found) trials.push_back({sandbox::Input{hunted.input}, sandbox::Input{hunted.answer}.reader(), false});
    } catch (const InputError&) {
      feedback.note =
          "No input to show: the problem's generator or reference failed. Staff can verify the problem to learn why.";
    }
  }
  const TestResult* failure = judgement.first_failure();
  if (const auto test = failure ? std::ranges::find(revision.tests, failure->name, &Test::name) : revision.tests.end();
      test != revision.tests.end())
    trials.push_back({sandbox::Input{bench.open(test->input)}, bench.open(test->answer), !test->sample, test->rules});
  if (trials.empty()) return feedback;

  feedback.hints = hints_from(solution, revision.rules, trials.back());
  if (verdict != Verdict::TLE && verdict != Verdict::OLE && verdict != Verdict::PE)
    feedback.crash = find_crash(solution, trials, verdict);
  return feedback;
}

}  // namespace

Feedback explain(Workbench& bench, const Task& task, const Judgement& judgement, const std::stop_token& stop) {
  const Verdict verdict = judgement.verdict.value_or(Verdict::JE);
  if (verdict == Verdict::JE) return {};
  const Revision& revision = *task.revision;
  Solution solution{bench, revision, task.language, task.files, stop};
  const Language& language = solution.recipe().toolchain->language;
  const Layout& layout = solution.recipe().layout;
  const TestResult* failure = judgement.first_failure();

  Feedback feedback;
  if (verdict == Verdict::CE)
    feedback.hints = compile_hints(judgement.message, language, layout);
  else if (!revision.programs.contains(Duty::Interactor) && !solution.compile())
    feedback = explain_runs(bench, revision, solution, judgement, stop);
  else if (failure)
    feedback.hints =
        run_hints({.verdict = verdict, .errors = failure->errors, .hidden = !failure->sample, .interactive = true},
                  language, layout);
  if (verdict != Verdict::AC) append(feedback.hints, encoding_hints(layout));
  return feedback;
}

}  // namespace judge
