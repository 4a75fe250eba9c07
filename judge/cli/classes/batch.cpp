#include "judge/cli/command.hpp"
#include "judge/cli/removal.hpp"
#include "judge/wire/bodies.hpp"

namespace judge::cli {
namespace {

Exit run_batch_list(Context& context) {
  const BatchList list{context.backend().batches()};
  if (context.printed_as_json(list)) return Exit::Done;
  std::vector<Spans> rows{headings({"batch", "first graded", "assignment", "submissions"})};
  for (const BatchProgress& batch : list.batches)
    rows.push_back({batch.name, format_local_time(batch.created_at, context.zone()), batch.assignment.value_or("-"),
                    std::to_string(batch.total),
                    batch.done < batch.total ? std::to_string(batch.total - batch.done) + " not judged yet" : ""});
  if (list.batches.empty())
    context.err.line({"There is no batch; `judge grade` makes one."});
  else
    context.out.table(rows, "lllrl");
  return Exit::Done;
}

Exit run_batch_remove(Context& context) {
  return remove_after_preview(context, &Backend::remove_batch, "Grading the download again brings it back.");
}

}  // namespace

Commands batch_commands() {
  return {{.name = "batch list",
           .summary = "List the graded batches, newest first",
           .examples = {"judge batch list"},
           .options = with_server_options({}),
           .run = run_batch_list},
          {.name = "batch remove",
           .operands = "BATCH",
           .summary = "Take a batch back, as when it went to the wrong assignment",
           .details = "It says first whose grades would move. The submissions stay, and count for nothing.",
           .examples = {"judge batch remove week3 --dry-run"},
           .options = removal_options(),
           .run = run_batch_remove}};
}

}  // namespace judge::cli
