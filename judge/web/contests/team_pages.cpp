// A contest's teams, for the jury.
#include "judge/contest/rules.hpp"
#include "judge/service/contests/reading.hpp"
#include "judge/service/contests/teams.hpp"
#include "judge/web/contests/contest_views.hpp"
#include "judge/web/views.hpp"

namespace judge::web {
namespace {

Object team_view(const contest::View& view, const Team& team) {
  return {{"id", team.id},
          {"name", team.name},
          {"members", join(team.members, ", ")},
          {"hidden", team.hidden},
          {"disqualified", team.disqualified},
          {"team_link", contest_link(view.contest().name, {"teams", team.id})}};
}

Response get_teams(PageCall& call) {
  const contest::View view = view_for(call);
  List teams;
  for (const Team& team : view.teams()) teams.push_back(team_view(view, team));
  return call.frame.page(
      "contest-teams", view.contest().heading(),
      with(contest_top_view(call, view, "teams"), {{"has_teams", !teams.empty()}, {"teams", teams}}));
}

/// Each line is a name, and perhaps after a tab or ` | ` the members.
Response post_new_teams(PageCall& call) {
  NewTeams wanted;
  for (const std::string& line : lines_of(replace_all(call.form.field("teams"), "|", "\t"))) {
    if (trim(line).empty()) continue;
    const size_t end = line.find('\t');
    const std::string members = end == std::string::npos ? "" : replace_all(line.substr(end), "\t", ",");
    wanted.teams.push_back({.name = line.substr(0, end), .members = contest::list_from(members)});
  }
  const ShownContest shown = add_teams(call.course, call.viewer, call.captured.at(0), wanted);
  return shown.accounts.empty() ? redirect(contest_link(shown.contest.name, {"teams"})) : accounts_page(call, shown);
}

Response get_team(PageCall& call) {
  const contest::View view = view_for(call);
  const Team& team = team_meant(view.teams(), call.captured.at(1));
  List members;
  for (const std::string& member : team.members)
    members.push_back({{"member", member},
                       {"work", target_of({"submissions"}, {{"user", member}, {"assignment", view.contest().name}})}});
  return call.frame.page(
      "contest-team", team.name,
      with(with(contest_top_view(call, view, "teams"), team_view(view, team)), {{"people", members}}));
}

Response post_team_form(PageCall& call) {
  change_team(call.course, call.viewer, call.captured.at(0), call.captured.at(1),
              {.name = call.filled("name").value_or(""),
               .hidden = call.filled("hidden").has_value(),
               .disqualified = call.filled("disqualified").has_value(),
               .members = contest::list_from(call.form.field("members"))});
  return redirect(contest_link(call.captured.at(0), {"teams"}));
}

Response post_team_password(PageCall& call) {
  return accounts_page(
      call, change_team(call.course, call.viewer, call.captured.at(0), call.captured.at(1), {.new_password = true}));
}

Response post_team_removal(PageCall& call) {
  remove_team(call.course, call.viewer, call.captured.at(0), call.captured.at(1));
  return redirect(contest_link(call.captured.at(0), {"teams"}));
}

}  // namespace

PageRoutes team_pages() {
  return {{"GET", "/contests/{name}/teams", Action::ReadUsers, get_teams},
          {"POST", "/contests/{name}/teams", Action::ManageUsers, post_new_teams},
          {"GET", "/contests/{name}/teams/{team}", Action::ReadUsers, get_team},
          {"POST", "/contests/{name}/teams/{team}", Action::ManageUsers, post_team_form},
          {"POST", "/contests/{name}/teams/{team}/password", Action::ManageUsers, post_team_password},
          {"POST", "/contests/{name}/teams/{team}/remove", Action::ManageUsers, post_team_removal}};
}

}  // namespace judge::web
