#include "judge/grading/checker.hpp"

#include "judge/grading/compare.hpp"

namespace judge {

void apply(const Ruling& ruling, TestResult& result) {
  result.verdict = ruling.verdict;
  result.fraction = ruling.fraction;
  result.points = ruling.points;
  result.judge_message = ruling.judge_message;
  if (ruling.verdict != Verdict::AC) result.message = ruling.message;
}

Checker::Checker(Judgehost& judgehost, const Revision& revision, const std::stop_token& stop)
    : judgehost_{judgehost}, rules_{revision.rules}, stop_{stop} {
  Limits limits = rules_.limits;
  if (const auto& promised = rules_.checker_limits) {
    // A helper multiplies the time that it is given, so this divides it, rounding up.
    limits.time = std::max(limits.time, (promised->time / Helper::kTimeFactor) + Millis{1});
    limits.memory = std::max(limits.memory, promised->memory);
  }
  if (revision.programs.contains(ProgramKind::Checker))
    checker_.emplace(judgehost, revision.programs.at(ProgramKind::Checker), ProgramKind::Checker, limits, stop);
  if (revision.programs.contains(ProgramKind::Interactor))
    interactor_.emplace(judgehost, revision.programs.at(ProgramKind::Interactor), ProgramKind::Interactor, limits,
                        stop);
}

void Checker::check(const TestRules& rules, const sandbox::Input& input, const Fd& answer, const Fd& output,
                    TestResult& result) const {
  if (rules.any_output) {
    result.verdict = Verdict::AC;
    return;
  }
  if (checker_) {
    apply(rule_on(CheckerRun{judgehost_, *checker_, rules_, rules, input, answer}, output), result);
    return;
  }
  Compared compared = compare(answer, output, rules.comparison.value_or(rules_.comparison));
  result.verdict = compared.verdict;
  result.difference = std::move(compared.difference);
  result.message = std::move(compared.message);
  if (result.verdict == Verdict::PE)
    result.message = "the output has the right words, with other spaces or line breaks";
  if (result.verdict == Verdict::WA && size_of(output) == 0) result.message = "the program printed nothing";
}

CheckerRun Checker::run_for(const TestRules& rules, const sandbox::Input& input, const Fd& answer) const {
  return {judgehost_, interactor_ ? *interactor_ : checker_.value(), rules_, rules, input, answer};
}

Ruling Checker::rule_on(const CheckerRun& run, const Fd& output) const {
  return run_checker(run, output, Silence::IsFault);
}

Ruling Checker::run_checker(const CheckerRun& run, const Fd& output, Silence silence) const {
  // A testlib checker finds the output in a file, and an ICPC one reads it from standard input.
  const bool testlib = rules_.protocol.kind == ProtocolKind::Testlib;
  if (testlib) run.put_output(output);
  const sandbox::Input standard_input = testlib ? sandbox::Input{} : sandbox::Input{output};
  Helper::Result result;
  result.report = judgehost_.sandbox().run(run.request(), standard_input, result.output, {.stop = stop_});
  const bool was_silent = testlib && result.report.succeeded() && result.report.errors.empty();
  if (was_silent && silence == Silence::Accepts) return {.verdict = Verdict::AC};
  return run.ruling(result, ProgramKind::Checker);
}

Checker::Dialogue Checker::interact(const CheckerRun& run, const sandbox::Request& solution, const TestRules& rules,
                                    const sandbox::Input& input, const Fd& answer, const sandbox::Turn& turn) const {
  constexpr std::chrono::seconds kTimeToRule{5};
  sandbox::Request interactor = run.request();
  interactor.approving_exit = rules_.protocol.kind == ProtocolKind::Testlib ? 0 : kIcpcExitAccepted;
  interactor.patient = true;
  interactor.limits.wall = solution.limits.wall + kTimeToRule;

  const auto [of_solution, of_interactor] = judgehost_.sandbox().run_pair(solution, interactor, turn);
  Helper::Result result{.report = of_interactor};
  Dialogue dialogue{.solution = of_solution,
                    .ruling = run.ruling(result, ProgramKind::Interactor),
                    .ruled_first = of_interactor.ended_first || of_interactor.killed != sandbox::Kill::None};
  if (checker_ && dialogue.ruling.verdict == Verdict::AC && of_solution.succeeded()) {
    const CheckerRun checking{judgehost_, *checker_, rules_, rules, input, answer};
    dialogue.ruling = run_checker(checking, run.written_output(), Silence::Accepts);
  }
  return dialogue;
}

}  // namespace judge
