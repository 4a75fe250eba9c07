#include <fmt/core.h>

#include "judge/cli/command.hpp"
#include "judge/cli/submissions/filters.hpp"
#include "judge/service/queue/rejudge.hpp"

namespace judge::cli {
namespace {

Span span_of_result(const VerdictAndScore& result) {
  if (!result.verdict) return {"not judged", Style::Dim};
  Span span = span_of(*result.verdict);
  if (result.score) span.text += " " + format_score(*result.score);
  return span;
}

Exit run_rejudge(Context& context) {
  const Arguments& arguments = context.arguments;
  const RejudgeRequest request{.filter = filter_from(context),
                               .force = arguments.has("force"),
                               .dry_run = arguments.has("dry-run"),
                               .withdrawn = arguments.has("withdrawn")};
  const Rejudge rejudge = context.backend().rejudge(request, context.progress_bar());
  context.warn(rejudge.warnings);
  context.warn(cancelled_text(rejudge));
  if (!context.printed_as_json(rejudge)) {
    std::vector<Spans> rows{headings({"id", "user", "problem", "before", "after"})};
    for (const Change& change : rejudge.changes)
      rows.push_back({std::to_string(change.id), name_and_id(change.user, change.name), change.problem,
                      span_of_result(change.before), span_of_result(change.after)});
    if (!rejudge.changes.empty()) context.out.table(rows, "rl");
    context.out.line(
        {fmt::format("{} of {} {}", rejudge.changes.size(), counted(rejudge.total - rejudge.cancelled, "submission"),
                     rejudge.dry_run ? "would change. Nothing was stored." : "changed.")});
  }
  const auto failed = [](const Change& change) { return change.after.verdict == Verdict::JE; };
  return std::ranges::any_of(rejudge.changes, failed) ? Exit::JudgeFailed : Exit::Done;
}

}  // namespace

Command rejudge_command() {
  Options options = filter_options();
  append(options, {{"dry-run", "", "list what would change, and change nothing"},
                   {"force", "", "run every test again"},
                   {"withdrawn", "", "also judge those that `judge cancel` withdrew"}});
  return {
      .name = "rejudge",
      .summary = "Judge submissions again, and list whose verdict or score moved",
      .details =
          "Problems are read again from their folders. Only tests whose input, answer, checking, limits or toolchain\n"
          "changed are run. Earlier judgements stay in `judge show ID --history`.",
      .examples = {"judge rejudge --problem false-coin --dry-run", "judge rejudge --verdict TLE --force"},
      .options = with_server_options(options),
      .run = run_rejudge};
}

}  // namespace judge::cli
