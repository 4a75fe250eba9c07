#include "judge/service/assignments/assignments.hpp"
#include "judge/cli/assignments/display.hpp"
#include "judge/cli/classes/display.hpp"
#include "judge/cli/command.hpp"
#include "judge/cli/removal.hpp"
#include "judge/cli/shift.hpp"
#include "judge/files/yaml.hpp"
#include "judge/model/zones.hpp"
#include "judge/service/assignments/copy.hpp"

namespace judge::cli {
namespace {

Exit print_with_warnings(Context& context, const ShownAssignment& assignment) {
  if (!context.printed_as_json(assignment)) {
    print_assignment(context.out, assignment);
    if (!assignment.moves.empty()) print_moves(context.out, assignment.moves, "moved");
  }
  context.warn(assignment.warnings);
  return Exit::Done;
}

Exit run_assignment_add(Context& context) {
  const Path file = context.arguments.operands.front();
  const std::string bytes = read_file(file, Yaml::kMaxSize);
  context.warn(guess_warning(file, detect_encoding(bytes, context.encoding())));
  Assignment assignment = parse_assignment(bytes, file, context.encoding(), context.zone());
  // A daemon is to learn in which zone the dates were read.
  if (assignment.has_dates() && assignment.zone.empty() && context.zone().empty())
    assignment.zone = machine_zone_name();
  for (Assignment::Part& part : assignment.parts) {
    const bool is_path = has(part.problem, "/");
    if (is_path) part.problem = fs::absolute(file).parent_path() / part.problem;
    part.problem = context.backend().add_problem(part.problem, /*replace=*/false);
  }
  return print_with_warnings(context, context.backend().add_assignment(assignment, context.arguments.has("replace")));
}

Exit run_assignment_copy(Context& context) {
  const Strings& names = context.arguments.operands;
  return print_with_warnings(context,
                             copy_assignment(context.backend(), names[0], names[1], shift_from(context.arguments)));
}

Exit run_assignment_show(Context& context) {
  return print_with_warnings(context, context.backend().assignment(context.arguments.operands.front()));
}

Exit run_assignment_list(Context& context) {
  const AssignmentList list = context.backend().assignments();
  if (context.printed_as_json(list)) return Exit::Done;
  if (list.assignments.empty())
    context.err.line({"There is no assignment; `judge assignment add --help` shows how to set one."});
  else
    print_assignments(context.out, list.assignments);
  return Exit::Done;
}

Exit run_assignment_remove(Context& context) {
  return remove_after_preview(context, &Backend::remove_assignment,
                              "Setting it again brings back its work and decisions.");
}

Exit run_release(Context& context) {
  const ShownAssignment released = context.backend().release(context.arguments.operands.front());
  if (context.printed_as_json(released)) return Exit::Done;
  const std::string hid =
      released.exam ? "feedback, marks, scoreboards or earlier submissions" : "the comments on code";
  context.out.line({released.name + " is released, and no longer hides " + hid + "."});
  return Exit::Done;
}

}  // namespace

Commands assignment_commands() {
  return {{.name = "assignment add",
           .operands = "FILE",
           .summary = "Set an assignment or an exam",
           .details = "FILE is YAML, and only its first two keys are required:\n"
                      "  name: hw1\n"
                      "  problems: {false-coin: 60, tic-tac-toe: 40}\n"
                      "  opens: 2027-01-08 09:00 +01:00\n"
                      "  due: 2027-01-15 23:59 +01:00\n"
                      "  closes: 2027-01-18 23:59 +01:00\n"
                      "  late_penalty: 10% per day\n"
                      "  count: best\n"
                      "  exam: false\n"
                      "The others are title, zone, grace, slip_days, attempts, weight, category and scoreboard.",
           .examples = {"judge assignment add hw1.yaml"},
           .options = with_server_options(
               {{"replace", "", "change the assignment of that name, and keep its work"}, encoding_option()}),
           .run = run_assignment_add},
          {.name = "assignment copy",
           .operands = "ASSIGNMENT NAME",
           .summary = "Set a new assignment with the problems and rules of another",
           .examples = {"judge assignment copy quiz1 quiz1-resit --shift 2w"},
           .options = with_server_options({shift_option()}),
           .run = run_assignment_copy},
          {.name = "assignment list",
           .summary = "List the assignments",
           .examples = {"judge assignment list"},
           .options = with_server_options({}),
           .run = run_assignment_list},
          {.name = "assignment show",
           .operands = "ASSIGNMENT",
           .summary = "Show an assignment, with its extensions and adjustments",
           .examples = {"judge assignment show hw1"},
           .options = with_server_options({}),
           .run = run_assignment_show},
          {.name = "assignment remove",
           .operands = "ASSIGNMENT",
           .summary = "Take an assignment back, and keep its submissions",
           .details = "It says first whose grades would move.",
           .examples = {"judge assignment remove hw1 --dry-run"},
           .options = removal_options(),
           .run = run_assignment_remove},
          {.name = "release",
           .operands = "ASSIGNMENT",
           .summary = "Show students the comments on their code, and end an exam's secrecy",
           .examples = {"judge release midterm"},
           .options = with_server_options({}),
           .run = run_release}};
}

}  // namespace judge::cli
