#include "judge/cli/command.hpp"
#include "judge/service/assignments/undo.hpp"

namespace judge::cli {
namespace {

void print_decision(Context& context, const Decision& decision) {
  const ShownAssignment assignment = students_assignment(context.backend(), decision.user, decision.assignment);
  const Grade& grade = *assignment.grade;
  const auto sentence = [&](const std::string& start, std::optional<Time> time) {
    return time ? start + format_local_time(*time, assignment.zone) + ". " : "";
  };
  context.out.line({name_and_id(decision.user, decision.name) + ", " + decision.assignment + ": " +
                        (decision.undone_at ? "undid the decision: " : ""),
                    {decision_text(decision, assignment.zone), Style::Bold}});
  if (decision.kind == DecisionKind::Extend)
    context.out.line(
        {std::string{trim(sentence("Due ", grade.deadlines.due) + sentence("Closes ", grade.deadlines.closes))}});
  if (decision.kind == DecisionKind::Attempts && grade.attempts_allowed)
    context.out.line(
        {"They have " + counted(static_cast<size_t>(*grade.attempts_allowed), "attempt") + " at each problem."});
  if (grade.total && !grade.absent)
    context.out.line(
        {"The grade is " + format_score(*grade.total) + " of " + format_score(assignment.max_score()) + "."});
}

Exit report_decision(Context& context, const Decision& decision) {
  if (!context.printed_as_json(decision)) print_decision(context, decision);
  context.warn(decision.warnings);
  return Exit::Done;
}

Exit record_decision(Context& context, Decision decision) {
  decision.assignment = context.arguments.operands[0];
  decision.user = context.arguments.operands[1];
  decision.reason = context.arguments.value("reason").value_or("");
  return report_decision(context, context.backend().decide(decision));
}

Exit undo_last(Context& context, bool is_allowance) {
  const UndoRequest request{.assignment = context.arguments.operands[0],
                            .user = context.arguments.operands[1],
                            .is_allowance = is_allowance,
                            .problem = context.arguments.value("problem")};
  return report_decision(context, undo_last_decision(context.backend(), request));
}

Exit run_extend(Context& context) {
  const Arguments& arguments = context.arguments;
  const Strings& operands = arguments.operands;
  const bool has_time = operands.size() > 2;
  if (std::ranges::count(std::array{has_time, arguments.has("attempts"), arguments.has("undo")}, true) != 1)
    throw InputError{"give one of TIME, like 2d or '2027-01-20 12:00', --attempts N and --undo"};
  if (arguments.has("from") && !has_time) throw InputError{"--from needs TIME, the end of the sitting"};
  if (arguments.has("undo")) return undo_last(context, /*is_allowance=*/true);
  if (!has_time)
    return record_decision(
        context, {.kind = DecisionKind::Attempts, .attempts = arguments.number("attempts", 1, kMostAttempts)});
  Decision extension =
      parse_extension(join({operands.begin() + 2, operands.end()}, " "), zone_for(context.backend(), operands[0]));
  extension.opens = context.time("from", operands[0]);
  return record_decision(context, extension);
}

Exit run_adjust(Context& context) {
  const Arguments& arguments = context.arguments;
  Strings chosen{"score", "excuse", "void", "undo"};
  std::erase_if(chosen, [&](const std::string& option) { return !arguments.has(option); });
  if (chosen.size() != 1) throw InputError{"choose one of --score N, --excuse, --void and --undo"};
  if (arguments.has("undo")) return undo_last(context, /*is_allowance=*/false);
  if (!arguments.has("reason")) throw InputError{"--reason is missing; say why, in words that the student will see"};
  Decision decision = arguments.has("score") ? parse_points(*arguments.value("score"))
                                             : Decision{.kind = *parse_name<DecisionKind>(chosen.front())};
  decision.problem = arguments.value("problem");
  return record_decision(context, decision);
}

}  // namespace

Commands decision_commands() {
  return {
      {.name = "extend",
       .operands = "ASSIGNMENT USER [TIME]...",
       .summary = "Give one student more time, or more attempts",
       .details =
           "TIME is how much more, or the new deadline. `due` and `closes` move together. It replaces an earlier "
           "extension.",
       .examples = {"judge extend hw1 ada 2d", "judge extend midterm bob 30min",
                    "judge extend hw1 ada 2027-01-20 12:00 +01:00",
                    "judge extend midterm bob 2027-03-08 11:00 --from '2027-03-08 09:00'"},
       .options =
           with_server_options({{"from", "TIME", "start a sitting of their own then, as for a make-up exam"},
                                {"attempts", "N", "give this many more attempts at each problem, in place of time"},
                                {"reason", "TEXT", "why, for the staff's record"},
                                {"undo", "", "undo their last extension"}}),
       .run = run_extend},
      {.name = "adjust",
       .operands = "ASSIGNMENT USER",
       .summary = "Correct a student's grade",
       .details = "It is recorded with who and when, and outlives rejudges.",
       .examples = {"judge adjust hw1 ada --problem false-coin --score 55 --reason 'only the output format is wrong'",
                    "judge adjust hw1 ada --undo"},
       .options = with_server_options(
           {{"problem", "PROBLEM", "only this problem, and not the whole assignment"},
            {"score", "N", "give this many points, with no late penalty; +N and -N add to what there is"},
            {"excuse", "", "leave it out, and scale up the rest"},
            {"void", "", "count it as zero"},
            {"reason", "TEXT", "why; the student sees it"},
            {"undo", "", "undo their last adjustment"}}),
       .run = run_adjust}};
}

}  // namespace judge::cli
