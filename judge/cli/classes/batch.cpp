#include "judge/cli/command.hpp"
#include "judge/cli/removal.hpp"
#include "judge/wire/bodies.hpp"

namespace judge::cli {
namespace {

Exit run_batch_list(Context& context) {
  const BatchList list{context.backend().batches()};
  if (context.printed_as_json(list)) return Exit::Done;
  std::vector<Spans> rows(1);
  for (const char* heading : {"batch", "first graded", "assignment", "submissions"})
    rows.front().emplace_back(heading, Style::Bold);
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
  return {{"batch list",
           "",
           "List the graded batches, newest first",
           "",
           {"judge batch list"},
           with_server_options({}),
           run_batch_list},
          {"batch remove",
           "BATCH",
           "Take a batch back, as when it went to the wrong assignment",
           "It says first whose grades would move. The submissions stay, and count for nothing.",
           {"judge batch remove week3 --dry-run"},
           removal_options(),
           run_batch_remove}};
}

}  // namespace judge::cli
