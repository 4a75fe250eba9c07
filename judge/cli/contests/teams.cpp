// The commands about a contest's teams.
#include "judge/cli/command.hpp"
#include "judge/cli/contests/display.hpp"
#include "judge/contest/rules.hpp"

namespace judge::cli {
namespace {

Exit run_team_add(Context& context) {
  const Strings& operands = context.arguments.operands;
  const Strings members = contest::list_from(context.arguments.value("members").value_or(""));
  if (!members.empty() && operands.size() > 2) throw InputError{"with --members, name one team"};
  NewTeams wanted;
  for (size_t i = 1; i < operands.size(); ++i) wanted.teams.push_back({.name = operands[i], .members = members});
  const ShownContest shown = context.backend().contests()->add_teams(operands.front(), wanted);
  return report_on_contest(context, shown, shown.contest.name + " has " + counted(shown.teams.size(), "team") + ".");
}

Exit apply_to_team(Context& context, const TeamChange& change, const std::string& news) {
  const Strings& operands = context.arguments.operands;
  return report_on_contest(context, context.backend().contests()->change_team(operands[0], operands[1], change),
                           "Team " + operands[1] + " " + news);
}

Exit run_team_edit(Context& context) {
  const Arguments& arguments = context.arguments;
  TeamChange change{.name = arguments.value("name"), .new_password = arguments.has("new-password")};
  if (const auto members = arguments.value("members")) change.members = contest::list_from(*members);
  if (const auto hidden = arguments.value("hidden")) change.hidden = contest::answer_from("hidden", *hidden);
  if (!change.name && !change.members && !change.hidden.has_value() && !change.new_password)
    throw InputError{"say what to change: --name, --members, --hidden or --new-password"};
  return apply_to_team(context, change, "is changed.");
}

Exit run_disqualify(Context& context) {
  const bool is_out = !context.arguments.has("undo");
  return apply_to_team(context, {.disqualified = is_out}, is_out ? "is disqualified." : "is not disqualified.");
}

Exit run_team_remove(Context& context) {
  const Strings& operands = context.arguments.operands;
  return report_on_contest(context, context.backend().contests()->remove_team(operands[0], operands[1]),
                           "Team " + operands[1] + " is removed.");
}

}  // namespace

Commands contest_team_commands() {
  const Option members{"members", "USER,USER", "students of the course, who sign in as usual"};
  return {{.name = "contest add-team",
           .operands = "CONTEST NAME...",
           .summary = "Add teams to a contest",
           .details = "A team without members gets an account, whose password is shown once.",
           .examples = {"judge contest add-team spring Otters Owls"},
           .options = with_server_options({members}),
           .run = run_team_add},
          {.name = "contest edit-team",
           .operands = "CONTEST TEAM",
           .summary = "Change a team's name, members or password",
           .details = "TEAM is its id or its name.",
           .examples = {"judge contest edit-team spring Otters --new-password"},
           .options = with_server_options({{"name", "NAME", "its new name"},
                                           members,
                                           {"hidden", "yes|no", "whether it is left off the scoreboard"},
                                           {"new-password", "", "make one, and sign the team out"}}),
           .run = run_team_edit},
          {.name = "contest disqualify",
           .operands = "CONTEST TEAM",
           .summary = "Take a team off the scoreboard, and refuse its submissions",
           .examples = {"judge contest disqualify spring Owls"},
           .options = with_server_options({{"undo", "", "take that back"}}),
           .run = run_disqualify},
          {.name = "contest remove-team",
           .operands = "CONTEST TEAM",
           .summary = "Remove a team that has not taken part",
           .examples = {"judge contest remove-team spring Owls"},
           .options = with_server_options({}),
           .run = run_team_remove}};
}

}  // namespace judge::cli
