#include <fmt/core.h>

#include "judge/cli/command.hpp"

namespace judge::cli {
namespace {

Spans example_row(const Verification::Example& example) {
  if (example.skipped) return {{"skipped", Style::Warning}, example.path, "", "", {*example.skipped, Style::Dim}};
  return {example.ok ? Span{"ok", Style::Good} : Span{"wrong", Style::Bad},
          example.path,
          name_of(*example.verdict),
          {fmt::format("{} ms", example.time.count()), Style::Dim}};
}

Span conclusion_of(const Verification& report) {
  if (!report.ok)
    return {fmt::format("{} has {}.", report.problem, counted(report.errors.size(), "error")), Style::Bad};
  return {fmt::format("{} is sound: {}, {} each.", report.problem, counted(report.tests, "test"),
                      format_duration(report.time_limit)),
          Style::Good};
}

Exit run_verify(Context& context) {
  const Verification report =
      context.backend_by_flag().verify(context.arguments.operands.front(), context.progress_bar());
  const Exit status = report.ok ? Exit::Done : Exit::Wrong;
  if (context.printed_as_json(report)) return status;
  const Terminal& out = context.out;
  std::vector<Spans> rows;
  std::ranges::transform(report.submissions, std::back_inserter(rows), example_row);
  out.table(rows, "lllrl");
  for (const Message& note : report.notes) out.block("Note: " + with_remedy(note));
  for (const Message& warning : report.warnings) out.block("Warning: " + with_remedy(warning));
  for (const Message& error : report.errors) out.block("Error: " + with_remedy(error));
  out.line({conclusion_of(report)});
  return status;
}

}  // namespace

Command verify_command() {
  return {
      .name = "problem verify",
      .operands = "PROBLEM",
      .summary = "Check a problem's inputs, answers and example submissions",
      .details =
          "It validates each input, holds stored answers against the reference and each example submission to its\n"
          "folder and to submissions.yaml, and warns of a time limit that is too tight.\nExits with 1 if anything is "
          "wrong.",
      .examples = {"judge problem verify false-coin"},
      .options = with_server_flag(with_limit_options({})),
      .run = run_verify};
}

}  // namespace judge::cli
