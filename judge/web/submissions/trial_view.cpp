#include "judge/web/submissions/trial_view.hpp"

#include "judge/web/submissions/visible_text.hpp"

namespace judge::web {
namespace {

/// One side of a difference.
Object differing_line_view(const std::optional<std::string>& line) {
  if (!line) return {{"pieces", List{}}, {"instead", "(the end of the output)"}};
  return {{"pieces", visible_text(*line, Marked::AllSpaces)}, {"instead", line->empty() ? "(a blank line)" : ""}};
}

Object trial_difference_view(const Difference& difference) {
  std::string remark;
  if (difference.expected && difference.actual)
    remark = difference.expected == difference.actual ? "They differ in how the line ends."
                                                      : unlike_characters(*difference.expected, *difference.actual);
  return {{"line", difference.line},
          {"should_be", differing_line_view(difference.expected)},
          {"is", differing_line_view(difference.actual)},
          {"remark", remark}};
}

Object trial_run_view(const TestResult& test, const ProblemSummary& problem) {
  const auto sample = std::ranges::find(problem.samples, test.name, &ProblemSummary::Sample::name);
  const bool is_sample = sample != problem.samples.end();
  const bool is_run = test.kind == TestKind::Run;
  const bool is_unchecked = is_run && !is_sample && test.verdict == Verdict::AC;
  const bool output_is_wrong = test.verdict == Verdict::WA || test.verdict == Verdict::PE;
  const auto text_view = [&](const std::string& text) {
    return Object{{"pieces", visible_text(text, output_is_wrong ? Marked::LineEnds : Marked::Invisible)},
                  {"instead", text.empty() ? "(nothing)" : ""}};
  };
  const Object ran{{"verdict", "OK"}, {"meaning", "It ran to its end"}, {"tone", "wait"}};
  return with(is_unchecked ? ran : verdict_view(test.verdict),
              {{"name", test.name_and_title()},
               {"is_run", is_run},
               {"has_failed", test.verdict != Verdict::AC},
               {"has_marks", output_is_wrong},
               {"usage", usage_text(test.time, test.memory_kb)},
               {"why", test.verdict == Verdict::JE ? "" : test.message},
               {"difference", is_sample && test.difference ? Value{trial_difference_view(*test.difference)} : Value{}},
               {"expected", is_sample ? Value{text_view(sample->answer)} : Value{}},
               {"output", text_view(test.output)},
               {"errors", test.errors}});
}

}  // namespace

Object trial_view(const Judgement& outcome, const ProblemSummary& problem) {
  List runs;
  runs.reserve(outcome.tests.size());
  for (const TestResult& test : outcome.tests) runs.push_back(trial_run_view(test, problem));
  return {{"runs", std::move(runs)},
          {"complaint", outcome.verdict == Verdict::CE ? outcome.message : ""},
          {"failed", outcome.verdict == Verdict::JE}};
}

}  // namespace judge::web
