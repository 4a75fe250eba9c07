#include "judge/cli/command.hpp"
#include "judge/cli/submissions/marks_display.hpp"
#include "judge/model/errors.hpp"

namespace judge::cli {
namespace {

Exit show_comment(Context& context, const LineComment& comment) {
  if (!context.printed_as_json(comment)) print_comment(context.out, comment);
  return Exit::Done;
}

int64_t comment_id(const Context& context) { return context.arguments.id_at(0, "a comment's", "judge show ID"); }

Exit run_comment_add(Context& context) {
  const Arguments& arguments = context.arguments;
  const std::string& place = arguments.operands[1];
  const size_t colon = place.rfind(':');
  const bool names_file = colon != std::string::npos;
  const auto line = parse_integer(names_file ? place.substr(colon + 1) : place);
  if (!line) throw InputError{"`" + place + "` is no line; write it like 14, or like main.cpp:14"};
  const LineComment comment{.submission = arguments.id_at(0, "a submission's", "judge verdicts"),
                            .file = names_file ? place.substr(0, colon) : "",
                            .line = *line,
                            .text = arguments.operands[2]};
  return show_comment(context, context.backend().add_comment(comment));
}

Exit run_comment_edit(Context& context) {
  return show_comment(context, context.backend().edit_comment(comment_id(context), context.arguments.operands[1]));
}

Exit run_comment_remove(Context& context) {
  const LineComment removed = context.backend().remove_comment(comment_id(context));
  if (!context.printed_as_json(removed)) context.out.line({"Removed comment " + std::to_string(removed.id) + "."});
  return Exit::Done;
}

}  // namespace

Commands comment_commands() {
  return {
      {.name = "comment add",
       .operands = "ID LINE TEXT",
       .summary = "Comment on a line of a submission's code",
       .details = "LINE is a number, or FILE:NUMBER if there are several files. The student sees the comment when the\n"
                  "assignment's grades are released.",
       .examples = {"judge comment add 12 main.cpp:14 'this reads past the end'"},
       .options = with_server_options({}),
       .run = run_comment_add},
      {.name = "comment edit",
       .operands = "COMMENT TEXT",
       .summary = "Change the words of a comment",
       .examples = {"judge comment edit 3 'this reads one past the end'"},
       .options = with_server_options({}),
       .run = run_comment_edit},
      {.name = "comment remove",
       .operands = "COMMENT",
       .summary = "Take a comment back",
       .examples = {"judge comment remove 3"},
       .options = with_server_options({}),
       .run = run_comment_remove}};
}

}  // namespace judge::cli
