#include "judge/feedback/explain.hpp"

#include "judge/feedback/counterexample_search.hpp"
#include "judge/feedback/crash.hpp"
#include "judge/feedback/hints.hpp"
#include "judge/model/answer_files.hpp"
#include "judge/model/errors.hpp"

namespace judge {
namespace {

struct FailedCase {
  sandbox::Input input;
  Fd answer;
  bool hidden = false;
  Test test;
};

Strings hints_from(const Solution& solution, const Rules& rules, const FailedCase& failing) {
  constexpr Bytes kLongestExamined = 4 * kMiB;
  const Run run = solution.run(failing.input, failing.answer, failing.test);
  const Evidence evidence{.verdict = *run.result.verdict,
                          .output = read_all(run.output.file(), kLongestExamined),
                          .answer = read_all(failing.answer, kLongestExamined),
                          .errors = run.report.errors,
                          .exit_code = run.report.exit_code,
                          .hidden = failing.hidden,
                          .input_file = rules.input_file,
                          .output_file = rules.output_file};
  return run_hints(evidence, solution.recipe().toolchain->language, solution.recipe().layout);
}

std::optional<Crash> find_crash(Solution& solution, const std::vector<FailedCase>& inputs, Verdict verdict) {
  const Language& language = solution.recipe().toolchain->language;
  if (!language.diagnose.empty()) {
    const bool compiled = solution.compile_for_diagnosis();
    if (!compiled) return {};
  }
  for (const FailedCase& failing : inputs) {
    const sandbox::Report report = solution.run(failing.input, failing.answer, failing.test).report;
    if (report.succeeded()) continue;
    auto crash = read_crash(report.errors, language.syntax, solution.recipe().layout, failing.hidden);
    // No crash but endless recursion explains an MLE.
    if (crash && (verdict != Verdict::MLE || crash->kind == CrashKind::Recursion)) return crash;
  }
  return {};
}

std::optional<FailedCase> first_failed_test(Judgehost& judgehost, const Revision& revision,
                                            const Judgement& judgement) {
  const TestResult* failure = judgement.first_failure();
  if (!failure) return {};
  const auto test = std::ranges::find(revision.tests, failure->name, &Test::name);
  if (test == revision.tests.end() || test->rules.check != CheckKind::None) return {};
  return FailedCase{.input = sandbox::Input{judgehost.open(test->input)},
                    .answer = judgehost.open(test->answer),
                    .hidden = !test->sample,
                    .test = *test};
}

SearchOptions options_for(const Revision& revision, const Judgement& judgement) {
  if (revision.generates_inputs()) return {};
  SearchOptions options{.inputs = kInputsFromFormat};
  for (const TestResult& result : judgement.tests) {
    const auto test = std::ranges::find(revision.tests, result.name, &Test::name);
    const bool has_failed = contains(std::array{Verdict::WA, Verdict::PE, Verdict::RE}, result.verdict);
    if (has_failed && test != revision.tests.end() && test->rules.check == CheckKind::None)
      options.failed_tests.push_back(&*test);
  }
  return options;
}

Feedback explain_runs(Judgehost& judgehost, const Revision& revision, Solution& solution, const Judgement& judgement,
                      const std::stop_token& stop) {
  const Verdict verdict = *judgement.verdict;
  Feedback feedback;
  std::vector<FailedCase> inputs;
  const TestResult* failure = judgement.first_failure();
  if (failure && failure->kind == TestKind::Check) return {};
  const bool can_make_inputs = revision.rules.task.has_plain_runs();
  if (can_make_inputs && contains(std::array{Verdict::AC, Verdict::WA, Verdict::PE, Verdict::RE}, verdict)) {
    try {
      const SearchResult searched =
          search_for_counterexample(judgehost, revision, solution, options_for(revision, judgement), stop);
      feedback = {.counterexample = searched.found, .tried = searched.tried, .obstacle = searched.obstacle};
      if (!searched.found && searched.obstacle.empty())
        feedback.note = "No failing input turned up among " + counted(searched.tried, "generated one") + ".";
      if (searched.found)
        inputs.push_back({.input = sandbox::Input{searched.input}, .answer = sandbox::Input{searched.answer}.reader()});
    } catch (const InputError& error) {
      feedback.obstacle = error.what();
      if (revision.generates_inputs())
        feedback.note =
            "No input to show: the problem's generator or reference failed. Staff can verify the problem to learn why.";
    }
  }
  if (auto test = first_failed_test(judgehost, revision, judgement)) inputs.push_back(std::move(*test));
  if (inputs.empty()) return feedback;

  // The hints are about programs that are to print one answer and nothing else.
  const Comparison& how = revision.rules.comparison;
  const bool is_loose = how.ignore_prompts || how.by == CompareBy::Contains || how.by == CompareBy::Regex;
  if (can_make_inputs && (!is_loose || verdict == Verdict::RE))
    feedback.hints = hints_from(solution, revision.rules, inputs.back());
  const bool may_be_crash = verdict != Verdict::TLE && verdict != Verdict::OLE && verdict != Verdict::PE;
  if (may_be_crash) feedback.crash = find_crash(solution, inputs, verdict);
  return feedback;
}

}  // namespace

Feedback explain(Judgehost& judgehost, const Task& task, const Judgement& judgement, const std::stop_token& stop) {
  const Verdict verdict = judgement.verdict.value_or(Verdict::JE);
  if (verdict == Verdict::JE) return {};
  const Revision& revision = *task.revision;
  if (revision.rules.task.is_output_only() || task.language == kOutputOnlyLanguage) return {};
  const Attempted attempted{
      .judgehost = judgehost, .revision = revision, .language = task.language, .files = task.files, .stop = stop};
  if (!revision.rules.task.builds_plainly()) {  // Its results say what failed, and it has no build with checks.
    if (verdict != Verdict::CE) return {};
    return {.hints = compile_hints(judgement.message, judgehost.languages().at(task.language),
                                   task_for(attempted)->layout())};
  }
  Solution solution{attempted};
  const Language& language = solution.recipe().toolchain->language;
  const Layout& layout = solution.recipe().layout;
  const TestResult* failure = judgement.first_failure();

  bool can_run_again = false;
  if (verdict != Verdict::CE && !revision.programs.contains(ProgramKind::Interactor)) {
    const auto complaint = solution.compile();
    can_run_again = !complaint;
  }

  Feedback feedback;
  if (verdict == Verdict::CE) {
    feedback.hints = compile_hints(judgement.message, language, layout);
  } else if (can_run_again) {
    feedback = explain_runs(judgehost, revision, solution, judgement, stop);
  }
  // Such a run has no one output that could be held against an answer.
  if (failure && (!can_run_again || revision.rules.task.is_multi_pass())) {
    const Evidence stored{
        .verdict = verdict, .errors = failure->errors, .hidden = !failure->sample, .interactive = true};
    feedback.hints = run_hints(stored, language, layout);
  }
  if (verdict != Verdict::AC) append(feedback.hints, encoding_hints(layout));
  return feedback;
}

}  // namespace judge
