#include "judge/service/contests/teams.hpp"

#include <fmt/format.h>

#include <set>

#include "judge/classroom/people/names.hpp"
#include "judge/contest/rules.hpp"
#include "judge/contest/view.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/contests/accounts.hpp"
#include "judge/service/contests/editing.hpp"
#include "judge/service/contests/reading.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/names.hpp"
#include "judge/service/people/lookup.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

using store::Connection;

Strings students_named(Connection& db, const Strings& names) {
  Strings ids;
  for (const std::string& name : names) {
    const User user = known_user(db, name);
    if (!user.is_student()) throw InputError{user.id + " is one of the staff, who see all results, and cannot compete"};
    if (!contains(ids, user.id)) ids.push_back(user.id);
  }
  return ids;
}

/// Gives them their ids, and their members as those are known here.
std::vector<Team> checked_new_teams(Connection& db, const ContestSetup& setup, std::vector<Team> teams) {
  if (teams.empty()) throw InputError{"name at least one team"};
  if (setup.teams.size() + teams.size() > kMostTeams)
    throw InputError{"a contest may have up to " + counted(kMostTeams, "team"), Refusal::TooLarge};
  std::set<std::string> names;
  int64_t last_number = 0;
  for (const Team& team : setup.teams) {
    names.insert(folded(team.name));
    last_number = std::max(last_number, std::min<int64_t>(parse_integer(team.id).value_or(0), INT32_MAX));
  }
  for (Team& team : teams) {
    team.name = checked_name("team's name", trim(team.name));
    if (!names.insert(folded(team.name)).second)
      throw InputError{"there is a team " + team.name + " already; no team was added", Refusal::Conflict};
    if (team.id.empty()) team.id = std::to_string(++last_number);
    contest::require_identifier("a team's id", team.id);
    team.members = students_named(db, team.members);
  }
  return teams;
}

/// Without their passwords. A team that has none gets one.
std::vector<ContestAccount> accounts_of_team(Connection& db, const std::string& contest, const Team& team) {
  std::vector<ContestAccount> accounts;
  for (const std::string& member : team.members)
    for (const store::Password& own : store::passwords_of(db, member))
      if (own.contest == contest) accounts.push_back({.username = own.username, .team = team.id});
  if (accounts.empty()) accounts.push_back(new_account_for(db, contest, team));
  return accounts;
}

/// Returns what it did.
Strings apply_team_change(Connection& db, Team& team, const TeamChange& change) {
  const Team before = team;
  team.name = change.name.value_or(team.name);
  team.hidden = change.hidden.value_or(team.hidden);
  team.disqualified = change.disqualified.value_or(team.disqualified);
  if (change.members) {
    std::erase_if(team.members, [&](const std::string& member) { return !store::is_guest(db, member); });
    for (const std::string& member : students_named(db, *change.members))
      if (!contains(team.members, member)) team.members.push_back(member);
    std::ranges::sort(team.members);
  }
  Strings deeds{change_text("name", before.name, team.name),
                change_text("members", join(before.members, ", "), join(team.members, ", "))};
  if (team.hidden != before.hidden) deeds.emplace_back(team.hidden ? "hid it" : "showed it");
  if (team.disqualified != before.disqualified)
    deeds.emplace_back(team.disqualified ? "disqualified it" : "took back its disqualification");
  if (change.new_password) deeds.emplace_back("made a new password");
  std::erase(deeds, "");
  return deeds;
}

bool has_taken_part(Connection& db, const Contest& contest, const std::string& team) {
  const auto is_theirs = [&](const Clarification& own) { return contest::owner_of(own) == team; };
  return std::ranges::any_of(store::runs_of(db, contest), [&](const auto& own) { return own.run.team == team; }) ||
         std::ranges::any_of(store::clarifications_of(db, contest.name), is_theirs);
}

}  // namespace

const Team& team_meant(const std::vector<Team>& teams, const std::string& text) {
  if (const auto found = std::ranges::find(teams, text, &Team::id); found != teams.end()) return *found;
  const std::string name = normalised(text);
  const auto count = std::ranges::count(teams, name, &Team::name);
  if (count == 1) return *std::ranges::find(teams, name, &Team::name);
  if (count > 1) throw InputError{"several teams are called " + name + "; give the id of one"};
  Strings names;
  names.reserve(teams.size());
  for (const Team& team : teams) names.push_back(team.name);
  const std::optional<std::string> nearest = nearest_to(name, names);
  throw InputError{
      "there is no team `" + printable(text) + "`; " + (nearest ? "did you mean `" + *nearest + "`?" : "give its id"),
      Refusal::NotFound};
}

ShownContest add_teams(Course& course, const Viewer& viewer, const std::string& contest, NewTeams teams) {
  require(viewer, Action::ManageUsers);
  std::vector<ContestAccount> wanted;
  course.database.read([&](Connection& db) {
    teams.teams = checked_new_teams(db, known_contest(db, contest), teams.teams);
    for (const Team& team : teams.teams)
      if (team.members.empty()) wanted.push_back(new_account_for(db, contest, team));
  });
  const PreparedAccounts accounts{course, contest, wanted};
  course.database.write([&](Connection& db) {
    ContestSetup setup = known_contest(db, contest);
    append(setup.teams, teams.teams);
    accounts.join_teams(db, setup);
    check_and_store(db, setup);
    accounts.store_passwords(db);
    const bool is_one = teams.teams.size() == 1;
    put_contest_on_record(
        db, course, viewer, contest,
        "added " + (is_one ? "the team " + teams.teams.front().name : counted(teams.teams.size(), "team")));
  });
  ShownContest shown = view_contest(course, viewer, contest).shown();
  shown.accounts = accounts.made();
  return shown;
}

ShownContest change_team(Course& course, const Viewer& viewer, const std::string& contest, const std::string& team,
                         const TeamChange& change) {
  require(viewer, Action::ManageUsers);
  std::vector<ContestAccount> wanted;
  if (change.new_password)
    wanted = course.database.read([&](Connection& db) {
      return accounts_of_team(db, contest, team_meant(known_contest(db, contest).teams, team));
    });
  const PreparedAccounts accounts{course, contest, wanted};
  course.database.write([&](Connection& db) {
    ContestSetup setup = known_contest(db, contest);
    const Team before = team_meant(setup.teams, team);
    const Strings deeds = apply_team_change(db, *std::ranges::find(setup.teams, before.id, &Team::id), change);
    // The old password may also be another contest's, and whoever had it may have a key.
    for (const std::string& member : before.members)
      if (change.new_password && store::is_guest(db, member)) store::set_account(db, member, {}, Role::Student);
    accounts.join_teams(db, setup);
    check_and_store(db, setup);
    accounts.store_passwords(db);
    if (!deeds.empty())
      put_contest_on_record(db, course, viewer, contest, fmt::format("team {}: {}", before.name, join(deeds, "; ")));
  });
  ShownContest shown = view_contest(course, viewer, contest).shown();
  shown.accounts = accounts.made();
  return shown;
}

ShownContest remove_team(Course& course, const Viewer& viewer, const std::string& contest, const std::string& team) {
  require(viewer, Action::ManageUsers);
  course.database.write([&](Connection& db) {
    ContestSetup setup = known_contest(db, contest);
    const Team gone = team_meant(setup.teams, team);
    if (has_taken_part(db, setup.contest, gone.id))
      throw InputError{gone.name + " has taken part, so it stays; hide or disqualify it instead", Refusal::Conflict};
    std::erase_if(setup.teams, [&](const Team& own) { return own.id == gone.id; });
    check_and_store(db, setup);
    for (const std::string& member : gone.members) store::remove_passwords(db, contest, member);
    put_contest_on_record(db, course, viewer, contest, "removed the team " + gone.name);
  });
  return view_contest(course, viewer, contest).shown();
}

}  // namespace judge
