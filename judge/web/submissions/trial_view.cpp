#include "judge/web/submissions/trial_view.hpp"

#include "judge/web/submissions/output_views.hpp"

namespace judge::web {
namespace {

Object trial_run_view(const TestResult& test, const ProblemSummary& problem) {
  const auto sample = std::ranges::find(problem.samples, test.name, &ProblemSummary::Sample::name);
  const bool is_sample = sample != problem.samples.end();
  const bool is_run = test.kind == TestKind::Run;
  const bool is_unchecked = is_run && !is_sample && test.verdict == Verdict::AC;
  const bool output_is_wrong = test.verdict == Verdict::WA || test.verdict == Verdict::PE;
  const Marked marked = output_is_wrong ? Marked::LineEnds : Marked::Invisible;
  const Object ran{{"verdict", "OK"}, {"meaning", "It ran to its end"}, {"tone", "wait"}};
  return with(is_unchecked ? ran : verdict_view(test.verdict),
              {{"name", test.name_and_title()},
               {"is_run", is_run},
               {"has_failed", test.verdict != Verdict::AC},
               {"has_marks", output_is_wrong},
               {"usage", usage_text(test.time, test.memory_kb)},
               {"why", test.verdict == Verdict::JE ? "" : test.message},
               {"difference", is_sample && test.difference ? Value{difference_view(*test.difference)} : Value{}},
               {"expected", is_sample ? Value{output_view(sample->answer, marked)} : Value{}},
               {"output", output_view(test.output, marked)},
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
