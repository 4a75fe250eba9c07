#include <fmt/core.h>

#include "judge/cli/command.hpp"
#include "judge/cli/submissions/filters.hpp"

namespace judge::cli {
namespace {

Span standing_of(const Standing& standing) {
  if (!standing.verdict) return {"not judged", Style::Dim};
  Span span = span_of(*standing.verdict);
  if (standing.score) span.text += " " + format_score(*standing.score);
  return span;
}

Exit run_rejudge(Context& context) {
  const Arguments& arguments = context.arguments;
  const Rejudge rejudge = context.backend().rejudge(
      {filter_from(context), arguments.has("force"), arguments.has("dry-run"), arguments.has("withdrawn")},
      [&](size_t done, size_t total) { context.err.progress(done, total); });
  context.warn(rejudge.warnings);
  if (rejudge.cancelled > 0)
    context.warn(fmt::format("the rejudge of {} was cancelled, so it is not known whether that would change anything",
                             counted(rejudge.cancelled, "submission")));
  if (!context.printed_as_json(rejudge)) {
    std::vector<Spans> rows(1);
    for (const char* heading : {"id", "user", "problem", "before", "after"})
      rows.front().emplace_back(heading, Style::Bold);
    for (const Change& change : rejudge.changes)
      rows.push_back({std::to_string(change.id), name_and_id(change.user, change.name), change.problem,
                      standing_of(change.before), standing_of(change.after)});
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
  return {"rejudge",
          "",
          "Judge submissions again, and list whose verdict or score moved",
          "Problems are read again from their folders. Only tests whose input, answer, checking, limits or toolchain\n"
          "changed are run. Earlier judgements stay in `judge show ID --history`.",
          {"judge rejudge --problem false-coin --dry-run", "judge rejudge --verdict TLE --force"},
          with_server_options(options),
          run_rejudge};
}

}  // namespace judge::cli
