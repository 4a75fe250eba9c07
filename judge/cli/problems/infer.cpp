#include "judge/cli/command.hpp"
#include "judge/problem/made_inputs.hpp"

namespace judge::cli {
namespace {

/// Fit to be appended to a problem.yaml, even one whose last line has no end. A format that is not trusted is a
/// comment.
std::string as_addition(const InferredFormat& learnt) {
  if (learnt.input_format.empty()) return "";
  std::string text = "\n";
  for (const std::string& line : lines_of(input_format_yaml(learnt.input_format)))
    text += (learnt.obstacle.empty() ? "" : "# ") + line + "\n";
  return text;
}

Exit run_infer(Context& context) {
  const InferredFormat learnt = context.backend_by_flag().infer(context.arguments.operands.front());
  const Exit status = learnt.obstacle.empty() ? Exit::Done : Exit::Wrong;
  if (context.printed_as_json(learnt)) return status;
  context.out.data(as_addition(learnt));

  const Terminal& err = context.err;
  if (!learnt.input_format.empty()) {
    const std::string unread =
        learnt.unread_tests == 0 ? "" : ", without the " + std::to_string(learnt.unread_tests) + " largest";
    err.line({"Learnt from " + counted(learnt.tests, "different test") + unread +
              ". Correct it and keep it in problem.yaml, if you like."});
  }
  for (const std::string& example : learnt.examples) {
    err.line({{"An input of that format:", Style::Dim}});
    err.block(example, "  ");
  }
  for (const Message& note : learnt.notes) err.line({with_remedy(note)});
  if (status == Exit::Wrong)
    err.line({{"No counterexamples can be made from these tests, since " + learnt.obstacle + ".", Style::Warning}});
  return status;
}

}  // namespace

Command infer_command() {
  return {.name = "problem infer",
          .operands = "PROBLEM",
          .summary = "Learn the format of a problem's input from its tests",
          .details =
              "It prints the key `input_format`. Counterexamples are made from that format, unless problem.yaml has "
              "its own\n"
              "or a generator. Exits with 1, and says why, if the format cannot be trusted.",
          .examples = {"judge problem infer ./sorting", "judge problem infer ./sorting >> sorting/problem.yaml"},
          .options = with_server_flag(with_limit_options({})),
          .run = run_infer};
}

}  // namespace judge::cli
