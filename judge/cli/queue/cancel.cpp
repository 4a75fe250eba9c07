#include "judge/cli/command.hpp"
#include "judge/cli/submissions/filters.hpp"

namespace judge::cli {
namespace {

std::string fate_of(const Submission& submission) {
  if (!submission.withdrawn) return "keeps its " + name_of(*submission.judgement.verdict);
  return submission.batch ? "has no grade until its batch is graded again" : "withdrawn";
}

Exit run_cancel(Context& context) {
  context.leave_queue_alone();
  const Cancellation done = context.backend().cancel(filter_from(context), context.arguments.has("dry-run"));
  context.warn(done.warnings);
  if (context.printed_as_json(done)) return Exit::Done;
  if (done.submissions.empty()) {
    context.out.line({"Nothing that matches is in the queue."});
    return Exit::Done;
  }
  std::vector<Spans> rows{headings({"id", "user", "problem", "then"})};
  for (const Submission& s : done.submissions)
    rows.push_back({std::to_string(s.id), name_and_id(s.user, s.name), s.problem, fate_of(s)});
  context.out.table(rows, "rl");
  const std::string amount = counted(done.submissions.size(), "submission");
  context.out.line(
      {done.dry_run ? amount + " would leave the queue. Nothing was changed." : amount + " left the queue."});
  if (!done.dry_run && std::ranges::any_of(done.submissions, &Submission::withdrawn))
    context.out.line({"Withdrawn work is kept, and earns nothing; `judge rejudge --withdrawn` brings it back."});
  return Exit::Done;
}

}  // namespace

Command cancel_command() {
  Options options = filter_options();
  options.push_back({"dry-run", "", "list what would leave the queue, and change nothing"});
  return {.name = "cancel",
          .summary = "Withdraw work that is queued or being judged",
          .details = "Without a filter it empties the queue. A submission that has a verdict keeps it.",
          .examples = {"judge cancel --user eve", "judge cancel --batch week3 --dry-run"},
          .options = with_server_options(options),
          .run = run_cancel};
}

}  // namespace judge::cli
