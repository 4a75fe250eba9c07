#include "judge/classroom/assignment_file.hpp"
#include "judge/cli/assignments/display.hpp"
#include "judge/cli/classes/display.hpp"
#include "judge/cli/command.hpp"
#include "judge/cli/removal.hpp"
#include "judge/model/zones.hpp"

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
  Assignment assignment =
      read_assignment(Yaml::parse_typed(clean_text(bytes, context.encoding()), file), context.zone());
  // A daemon is to learn in which zone the dates were read.
  if (assignment.has_dates() && assignment.zone.empty() && context.zone().empty())
    assignment.zone = machine_zone_name();
  for (Assignment::Part& part : assignment.parts)
    part.problem = context.backend().admit(
        has(part.problem, "/") ? (fs::absolute(file).parent_path() / part.problem).string() : part.problem, false);
  return print_with_warnings(context, context.backend().add_assignment(assignment, context.arguments.has("replace")));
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
  const ShownAssignment exam = context.backend().release(context.arguments.operands.front());
  if (!context.printed_as_json(exam))
    context.out.line({exam.name + " is released, and no longer hides feedback, scoreboards or earlier submissions."});
  return Exit::Done;
}

}  // namespace

Commands assignment_commands() {
  return {{"assignment add",
           "FILE",
           "Set an assignment or an exam",
           "FILE is YAML, and only its first two keys are required:\n"
           "  name: hw1\n"
           "  problems: {false-coin: 60, tic-tac-toe: 40}\n"
           "  opens: 2027-01-08 09:00 +01:00\n"
           "  due: 2027-01-15 23:59 +01:00\n"
           "  closes: 2027-01-18 23:59 +01:00\n"
           "  late_penalty: 10% per day\n"
           "  count: best\n"
           "  exam: false\n"
           "The others are title, zone, grace, slip_days, attempts, weight, category and scoreboard.",
           {"judge assignment add hw1.yaml"},
           with_server_options(
               {{"replace", "", "change the assignment of that name, and keep its work"}, encoding_option()}),
           run_assignment_add},
          {"assignment list",
           "",
           "List the assignments",
           "",
           {"judge assignment list"},
           with_server_options({}),
           run_assignment_list},
          {"assignment show",
           "ASSIGNMENT",
           "Show an assignment, with its extensions and adjustments",
           "",
           {"judge assignment show hw1"},
           with_server_options({}),
           run_assignment_show},
          {"assignment remove",
           "ASSIGNMENT",
           "Take an assignment back, and keep its submissions",
           "It says first whose grades would move.",
           {"judge assignment remove hw1 --dry-run"},
           removal_options(),
           run_assignment_remove},
          {"release",
           "EXAM",
           "Let students see feedback and earlier work again after an exam",
           "",
           {"judge release midterm"},
           with_server_options({}),
           run_release}};
}

}  // namespace judge::cli
