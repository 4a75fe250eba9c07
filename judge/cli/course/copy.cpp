#include "judge/service/course/copy.hpp"
#include "judge/cli/assignments/display.hpp"
#include "judge/cli/command.hpp"
#include "judge/cli/shift.hpp"

namespace judge::cli {
namespace {

Exit run_course_copy(Context& context) {
  CopyRequest request{.folder = context.arguments.operands.front(), .shift = shift_from(context.arguments)};
  if (!context.server()) request.languages = context.existing_course().data / "languages.yaml";
  const CopiedCourse copy = copy_course(context.backend(), request);
  context.warn(copy.warnings);
  if (context.printed_as_json(copy.assignments)) return Exit::Done;
  const std::vector<ShownAssignment>& assignments = copy.assignments.assignments;
  if (!assignments.empty()) print_assignments(context.out, assignments);
  context.out.line({"Made a course with " + counted(copy.problems, "problem") + ", " +
                    counted(assignments.size(), "assignment") + " and no people. Use it with --data " +
                    shell_word(request.folder) + "."});
  return Exit::Done;
}

}  // namespace

Command course_copy_command() {
  return {.name = "course copy",
          .operands = "DIR",
          .summary = "Start next term's course from this one",
          .details =
              "DIR becomes a data folder with the problems, the assignments and the policy, and with no people and no "
              "work.\n"
              "Shifted dates keep their time of day.",
          .examples = {"judge course copy ~/courses/spring --shift 26w"},
          .options = with_server_options({shift_option()}),
          .run = run_course_copy};
}

}  // namespace judge::cli
