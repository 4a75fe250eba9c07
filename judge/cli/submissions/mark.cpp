#include <fmt/core.h>

#include "judge/cli/command.hpp"
#include "judge/cli/submissions/display.hpp"
#include "judge/cli/submissions/marks_display.hpp"
#include "judge/model/errors.hpp"

namespace judge::cli {
namespace {

MarkChange mark_change_from(const Arguments& arguments) {
  const Strings& operands = arguments.operands;
  const bool has_points = operands.size() > 2;
  if (has_points == arguments.has("undo")) throw InputError{"give either POINTS, like 7.5, or --undo"};
  if (has_points) return {.name = operands[1], .score = parse_mark(operands[2]), .comment = arguments.value("comment")};
  if (arguments.has("comment")) throw InputError{"--undo takes the comment back too; leave out --comment"};
  return {.name = operands[1]};
}

Exit run_mark(Context& context) {
  const SubmissionId id = context.arguments.id_at(0, "a submission's", "judge verdicts --unmarked");
  const MarkChange change = mark_change_from(context.arguments);
  const Submission marked = context.backend().mark(id, change);
  context.warn(marked.warnings);
  if (context.printed_as_json(marked)) return Exit::Done;

  const Terminal& out = context.out;
  out.line({{fmt::format("{} by {}", marked.problem, name_and_id(marked.user, marked.name)), Style::Bold},
            "  " + score_of(marked.judgement),
            {fmt::format("  (submission {})", marked.id), Style::Dim}});
  if (!marked.counts.empty()) out.line({with_remedy(marked.counts)});
  print_marks(out, marked.judgement.marks);
  return Exit::Done;
}

}  // namespace

Command mark_command() {
  return {
      .name = "mark",
      .operands = "ID PART [POINTS]",
      .summary = "Mark a part of a submission that tests cannot judge",
      .details =
          "PART is one of those under `manual` in the problem's problem.yaml. The mark is added to the tests' points,\n"
          "and outlives rejudges. `judge verdicts --unmarked` lists what is left to mark.",
      .examples = {"judge mark 12 design 7.5 --comment 'clear, but main does too much'", "judge mark 12 design --undo"},
      .options = with_server_options({{"comment", "TEXT", "for the student; without it, an earlier comment stays"},
                                      {"undo", "", "take the mark back, with its comment"}}),
      .run = run_mark};
}

}  // namespace judge::cli
