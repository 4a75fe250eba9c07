#include <fmt/core.h>

#include "judge/cli/command.hpp"
#include "judge/cli/submissions/display.hpp"
#include "judge/cli/submissions/marks_display.hpp"
#include "judge/cli/submissions/sources.hpp"
#include "judge/language/source_text.hpp"
#include "judge/model/unicode.hpp"

namespace judge::cli {
namespace {

void print_history(const Terminal& out, const std::vector<Judgement>& history, const std::string& zone) {
  out.line();
  out.line({{"History", Style::Bold}});
  std::vector<Spans> rows;
  rows.reserve(history.size());
  for (const Judgement& judgement : history)
    rows.push_back({"",
                    format_local_time(*judgement.judged_at, zone),
                    judgement.cause,
                    span_of(*judgement.verdict),
                    score_of(judgement),
                    {"revision " + judgement.revision.substr(0, 10), Style::Dim},
                    {judgement.toolchain + (judgement.worker.empty() ? "" : " on " + judgement.worker), Style::Dim}});
  out.table(rows, "llllrl");
}

void print_input(const Terminal& out, const FailingInput& input) {
  constexpr size_t kMostLines = 20;
  constexpr size_t kLongestLine = 200;
  const Strings lines = lines_of(input.text);
  bool cut = lines.size() > kMostLines;
  out.line();
  out.line({{"Input of test " + input.test, Style::Bold}});
  for (size_t i = 0; i < std::min(lines.size(), kMostLines); ++i) {
    out.block(shorten(lines[i], kLongestLine) + "\n", "  ");
    if (lines[i].size() > kLongestLine) cut = true;
  }
  if (cut)
    out.line(
        {{"  It has " + format_size(input.size) + "; --json gives more, and `judge problem export` all.", Style::Dim}});
}

void print_files(Context& context, const Submission& submission) {
  const Terminal& out = context.out;
  const std::string stated =
      context.encoding().empty() ? context.backend().stated_encoding(submission.problem) : context.encoding();
  warn_of_guesses(context, *submission.files, context.languages(), stated);
  for (const File& file : *submission.files) {
    out.line();
    out.line({{file.name, Style::Bold}});
    out.block(shown_source(file, stated));
  }
}

Exit run_show(Context& context) {
  const Arguments& arguments = context.arguments;
  const SubmissionId id = arguments.id_at(0, "a submission's", "judge verdicts");
  if (arguments.has("explain")) context.backend().explain({id}, FeedbackKind::Explanation, {});
  const Submission submission = context.backend().show(
      id, {.files = arguments.has("source"), .history = arguments.has("history"), .worth = true, .input = true});
  if (context.printed_as_json(submission)) return Exit::Done;

  const Terminal& out = context.out;
  out.line({{fmt::format("{} by {}", submission.problem, name_and_id(submission.user, submission.name)), Style::Bold},
            fmt::format(" in {}, {}", submission.language,
                        format_local_time(submission.submitted_at.value_or(submission.received_at), context.zone())),
            submission.batch ? ", batch " + *submission.batch : "",
            submission.assignment ? ", for " + *submission.assignment : ""});
  for (const TestResult& test : submission.judgement.tests) print_test(out, test);
  print_outcome(out, submission);
  if (!submission.counts.empty()) out.line({with_remedy(submission.counts)});
  context.warn(submission.warnings);
  if (submission.failing_input) print_input(out, *submission.failing_input);
  print_feedback(out, submission);
  for (const LineComment& comment : submission.comments) print_comment(out, comment);
  for (const Regrade& regrade : submission.regrades) print_regrade(out, regrade, context.zone());
  if (submission.stale) out.line({{"Stale: the problem has been edited since.", Style::Warning}});
  if (submission.history) print_history(out, *submission.history, context.zone());
  if (submission.files) print_files(context, submission);
  return Exit::Done;
}

}  // namespace

Command show_command() {
  return {.name = "show",
          .operands = "ID",
          .summary = "Show one submission, test by test",
          .details = "With --json, --source gives each file's bytes exactly as they were handed in.",
          .examples = {"judge show 12 --source"},
          .options = with_server_options({{"source", "", "also show its files"},
                                          {"explain", "", "say why it failed, if that has not been looked into yet"},
                                          {"history", "", "also show its earlier judgements"},
                                          encoding_option()}),
          .run = run_show};
}

}  // namespace judge::cli
