#include "judge/feedback/examiner.hpp"

#include "judge/feedback/counterexample_search.hpp"
#include "judge/inputs/input_text.hpp"
#include "judge/inputs/rounding.hpp"

namespace judge {

Examiner::Examiner(Judgehost& judgehost, const Revision& revision, const Solution& solution, Jury& jury,
                   const inputs::Format& format, std::optional<inputs::AnswerShape> answers)
    : judgehost_{judgehost},
      revision_{revision},
      suspect_{solution},
      jury_{jury},
      format_{format},
      answers_{std::move(answers)},
      hasty_rules_{jury.hasty_rules(solution)} {}

Examiner::Result Examiner::examine(const std::string& input, Jury::Panel panel, Pace pace) {
  if (inputs::misfit_of(format_, input)) return {};
  const Jury::Answer answer = jury_.answer(input);
  if (answer.took_too_long) return {.outcome = Outcome::ReferenceTooSlow};
  if (!answer.content) return {};
  const Fd answer_file = judgehost_.open(*answer.content);
  const std::string expected = read_all(answer_file);
  if (answers_ && !answers_->allows(expected)) return {};

  const Test& rules = pace == Pace::Hasty ? hasty_rules_ : jury_.rules();
  const sandbox::Input given{input};
  const Run run = suspect_.run(given, answer_file, rules);
  if (run.result.verdict == Verdict::AC) return {.outcome = Outcome::Passed};
  if (run.result.verdict == Verdict::TLE && pace == Pace::Hasty) return {.outcome = Outcome::TooSlow};
  if (is_matter_of_rounding(expected, run)) return {};
  std::optional<Counterexample> shown = suspect_.repeated_failure(run, given, answer_file, rules);
  if (!shown || is_on_a_knife_edge(input, expected)) return {};
  if (!jury_.is_valid(input)) return {.outcome = Outcome::Disputed, .objector = "a validator"};
  shown->is_inferred = true;
  return heard_by(panel, {.shown = std::move(*shown), .input = input, .answer = *answer.content});
}

Examiner::Result Examiner::heard_by(Jury::Panel panel, Finding finding) {
  const Jury::Opinion opinion = jury_.opinion(finding.input, judgehost_.open(finding.answer), panel);
  if (opinion.dissenter) return {.outcome = Outcome::Disputed, .objector = *opinion.dissenter};
  finding.shown.is_unconfirmed = !opinion.is_seconded && !jury_.has_validator();
  return {.outcome = Outcome::Failed, .finding = std::move(finding)};
}

bool Examiner::is_matter_of_rounding(const std::string& answer, const Run& run) const {
  const Comparison how = hasty_rules_.rules.comparison.value_or(revision_.rules.comparison);
  const bool allows_for_it =
      how.absolute_tolerance || how.relative_tolerance || revision_.programs.contains(ProgramKind::Checker);
  return run.result.verdict == Verdict::WA && !allows_for_it &&
         inputs::differ_only_by_rounding(answer, read_all(run.output.file(), longest_respacing_of(answer)));
}

bool Examiner::is_on_a_knife_edge(const std::string& input, const std::string& answer) {
  return std::ranges::any_of(
      inputs::nudged_inputs(inputs::read_values(format_, input)), [&](const std::string& nudged) {
        const std::optional<Hash> other = jury_.answer(nudged).content;
        if (!other || !inputs::are_same_but_for_decimals(answer, read_all(judgehost_.open(*other)))) return true;
        return suspect_.run(sandbox::Input{nudged}, judgehost_.open(*other), hasty_rules_).result.verdict ==
               Verdict::AC;
      });
}

}  // namespace judge
