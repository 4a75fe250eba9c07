#include "judge/cli/command.hpp"
#include "judge/cli/submissions/marks_display.hpp"

namespace judge::cli {
namespace {

Exit show_regrade(Context& context, const Regrade& regrade) {
  if (!context.printed_as_json(regrade)) print_regrade(context.out, regrade, context.zone());
  return Exit::Done;
}

Exit run_regrade_list(Context& context) {
  const bool only_open = !context.arguments.has("all");
  const RegradeList list = context.backend().regrades(only_open);
  if (context.printed_as_json(list)) return Exit::Done;
  if (list.regrades.empty()) context.err.line({only_open ? "No request is open." : "Nobody has asked for a regrade."});
  for (const Regrade& regrade : list.regrades) print_regrade(context.out, regrade, context.zone());
  return Exit::Done;
}

Exit run_regrade_ask(Context& context) {
  const SubmissionId id = context.arguments.id_at(0, "a submission's", "judge verdicts");
  return show_regrade(context, context.backend().ask_for_regrade(id, context.arguments.operands[1]));
}

Exit run_regrade_answer(Context& context) {
  const int64_t id = context.arguments.id_at(0, "a request's", "judge regrade list");
  return show_regrade(context, context.backend().answer_regrade(id, context.arguments.operands[1]));
}

}  // namespace

Commands regrade_commands() {
  return {{.name = "regrade list",
           .summary = "List the open requests for a regrade",
           .examples = {"judge regrade list"},
           .options = with_server_options({{"all", "", "also those that have been answered"}}),
           .run = run_regrade_list},
          {.name = "regrade ask",
           .operands = "ID REASON",
           .summary = "Ask the staff to look at a submission again",
           .examples = {"judge regrade ask 12 'the design mark mentions a function that I do not have'"},
           .options = with_server_options({}),
           .run = run_regrade_ask},
          {.name = "regrade answer",
           .operands = "REQUEST ANSWER",
           .summary = "Answer a request for a regrade, and close it",
           .details = "This changes no grade. `judge mark`, `judge adjust` and `judge rejudge` do that.",
           .examples = {"judge regrade answer 3 'you are right; design is 18 now'"},
           .options = with_server_options({}),
           .run = run_regrade_answer}};
}

}  // namespace judge::cli
