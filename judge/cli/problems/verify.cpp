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

Exit run_verify(Context& context) {
  const Verification report = context.backend_by_flag().verify(
      context.arguments.operands.front(), [&](size_t done, size_t total) { context.err.progress(done, total); });
  const Exit status = report.ok ? Exit::Done : Exit::Wrong;
  if (context.printed_as_json(report)) return status;
  const Terminal& out = context.out;
  std::vector<Spans> rows;
  std::ranges::transform(report.submissions, std::back_inserter(rows), example_row);
  out.table(rows, "lllrl");
  for (const auto& [label, findings] :
       {std::pair{"Note: ", &report.notes}, {"Warning: ", &report.warnings}, {"Error: ", &report.errors}})
    for (const Message& finding : *findings) out.block(label + with_remedy(finding));
  out.line({report.ok
                ? Span{fmt::format("{} is sound: {}, {} each.", report.problem, counted(report.tests, "test"),
                                   format_duration(report.time_limit)),
                       Style::Good}
                : Span{fmt::format("{} has {}.", report.problem, counted(report.errors.size(), "error")), Style::Bad}});
  return status;
}

}  // namespace

Command verify_command() {
  return {"problem verify",
          "PROBLEM",
          "Check a problem's inputs, answers and example submissions",
          "It validates each input, holds stored answers against the reference and each example submission to its\n"
          "folder and to submissions.yaml, and warns of a time limit that is too tight.\nExits with 1 if anything is "
          "wrong.",
          {"judge problem verify false-coin"},
          with_server_flag(with_limit_options({})),
          run_verify};
}

}  // namespace judge::cli
