#include "judge/service/contests/accounts.hpp"

#include <fmt/format.h>
#include <set>

#include "judge/service/names.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

store::Password password_for(Course& course, const std::string& contest, const ContestAccount& account) {
  const std::vector<store::Password> known =
      course.database.read([&](store::Connection& db) { return store::passwords_for(db, account.username); });
  store::Password password{.username = account.username, .contest = contest, .user = contest + ":" + account.username};
  // Its work is that of the user whom it has had.
  const auto own = std::ranges::find(known, contest, &store::Password::contest);
  if (own != known.end()) password.user = own->user;
  for (const store::Password& other : known) {
    const bool may_be_same = own == known.end() ? other.role == account.role : other.contest == contest;
    if (!may_be_same || !is_password_of(account.password, other.hash)) continue;
    password.user = other.user;
    password.hash = other.hash;
    return password;
  }
  password.hash = hash_password(account.password);
  return password;
}

}  // namespace

PreparedAccounts::PreparedAccounts(Course& course, std::string contest, std::vector<ContestAccount> accounts)
    : contest_{std::move(contest)} {
  constexpr size_t kMostAccounts = 4 * kMostTeams;
  if (accounts.size() > kMostAccounts)
    throw InputError{"a contest may have up to " + counted(kMostAccounts, "account"), Refusal::TooLarge};
  std::set<std::string> usernames;
  for (ContestAccount& account : accounts) {
    account.username = checked_name("username", account.username);
    account.name = checked_unless_empty("account's name", account.name);
    if (has(account.username, ":")) throw InputError{"the username " + account.username + " must not have a colon"};
    if (!usernames.insert(lower(account.username)).second)
      throw InputError{"the username " + account.username + " is there twice"};
    if (account.team.empty() == (account.role == Role::Student) || account.role == Role::Stranger)
      throw InputError{account.username + " must be of a team, or else have the role assistant or staff"};
  }
  for (ContestAccount& account : accounts) {
    if (course.stop.stop_requested()) throw sandbox::Cancelled{};
    if (account.password.empty()) {
      account.password = new_password();
      made_.push_back(account);
    }
    accounts_.emplace_back(account, password_for(course, contest_, account));
  }
}

void PreparedAccounts::join_teams(store::Connection& db, ContestSetup& setup) const {
  std::map<std::string, Team*> teams;
  std::map<std::string, Team*> team_of;
  for (Team& team : setup.teams) {
    teams[team.id] = &team;
    for (const std::string& member : team.members) team_of[member] = &team;
  }
  for (const auto& [account, password] : accounts_) {
    if (!account.team.empty() && !teams.contains(account.team))
      throw InputError{account.username + " is the account of an unknown team, `" + account.team + "`"};
    if (const auto user = store::find_user(db, password.user); user && !user->guest)
      throw InputError{"the course has a user " + user->id + " already; give the contest another name",
                       Refusal::Conflict};
    Team* team = account.team.empty() ? nullptr : teams.at(account.team);
    const std::string name = account.name.empty() && team ? team->name : account.name;
    store::put_user(db, {.id = password.user, .name = name, .guest = true});
    store::set_role(db, password.user, account.role);
    if (team_of.contains(password.user)) std::erase(team_of.at(password.user)->members, password.user);
    if (team) team->members.push_back(password.user);
  }
}

void PreparedAccounts::store_passwords(store::Connection& db) const {
  for (const auto& [account, password] : accounts_) store::put_password(db, password);
}

ContestAccount new_account_for(store::Connection& db, const std::string& contest, const Team& team) {
  const std::string usual = is_digit(team.id.front()) ? "team" + team.id : team.id;
  // A team that was removed leaves its user behind.
  const auto is_taken = [&](const std::string& username) {
    const std::vector<store::Password> known = store::passwords_for(db, username);
    return std::ranges::find(known, contest, &store::Password::contest) != known.end() ||
           store::has_any_work(db, contest + ":" + username);
  };
  std::string username = usual;
  for (int number = 2; is_taken(username); ++number) username = fmt::format("{}-{}", usual, number);
  return {.username = username, .name = team.name, .team = team.id};
}

}  // namespace judge
