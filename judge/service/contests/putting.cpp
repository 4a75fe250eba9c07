#include "judge/service/contests/putting.hpp"

#include <fmt/format.h>

#include <set>

#include "judge/service/contests/accounts.hpp"
#include "judge/service/contests/editing.hpp"
#include "judge/service/contests/reading.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/settings.hpp"

namespace judge {
namespace {

using store::Connection;

/// Adds those of `others` whose ids are not among `items`.
template <class Item>
void add_others(std::vector<Item>& items, const std::vector<Item>& others) {
  std::set<std::string> ids;
  for (const Item& item : items) ids.insert(item.id);
  std::ranges::copy_if(others, std::back_inserter(items), [&](const Item& item) { return !ids.contains(item.id); });
}

ContestSetup with_others(ContestSetup setup, const ContestSetup& others) {
  add_others(setup.teams, others.teams);
  add_others(setup.groups, others.groups);
  add_others(setup.organizations, others.organizations);
  return setup;
}

bool has_username(Connection& db, const std::string& contest, const std::string& username) {
  const std::vector<store::Password> known = store::passwords_for(db, username);
  return std::ranges::find(known, contest, &store::Password::contest) != known.end();
}

/// The contest as it will be, before its accounts join their teams.
struct MergedContest {
  ContestSetup setup;
  std::vector<ContestAccount> accounts;  ///< To be stored.
  Strings replaced_accounts;             ///< By user: those of a team that now has others.
  std::optional<Contest> before;
  bool has_begun = false;
};

void merge_before_start(Connection& db, const ContestSetup& earlier, MergedContest& merged) {
  Contest& contest = merged.setup.contest;
  contest.is_public = contest.is_public && earlier.contest.is_public;
  contest.practice = contest.practice && earlier.contest.practice;
  std::set<std::string> named;
  std::set<std::string> teams_with_account;
  for (const ContestAccount& account : merged.accounts) {
    named.insert(lower(account.username));
    teams_with_account.insert(account.team);
  }
  const auto is_replaced = [&](const std::string& member) {
    return std::ranges::any_of(store::passwords_of(db, member), [&](const store::Password& own) {
      return own.contest == contest.name && !named.contains(lower(own.username));
    });
  };
  for (Team& team : merged.setup.teams) {
    const Team* before = earlier.team(team.id);
    if (!before) continue;
    team.hidden = team.hidden || before->hidden;
    team.disqualified = before->disqualified;
    for (const std::string& member : before->members)
      (teams_with_account.contains(team.id) && is_replaced(member) ? merged.replaced_accounts : team.members)
          .push_back(member);
  }
  merged.setup = with_others(std::move(merged.setup), earlier);
}

MergedContest merged_with_stored(Connection& db, const ContestImport& wanted, bool replace, Time moment) {
  const std::string& name = wanted.contest.name;
  require_free_name(db, name);
  MergedContest merged{.setup = wanted, .accounts = wanted.accounts, .before = store::find_contest(db, name)};
  if (!merged.before && store::is_name_of_contest(db, name))
    throw InputError{"a contest `" + name + "` has been removed; choose another name, or first set that one again",
                     Refusal::Conflict};
  if (merged.before && !replace)
    throw InputError{
        "there is a contest `" + name + "` already; choose another name, or replace it, which keeps its work",
        Remedy::Replace, Refusal::Conflict};
  if (merged.before) {
    const ContestSetup earlier = known_contest(db, name);
    merged.has_begun = earlier.contest.runs_at(moment) || !store::runs_of(db, earlier.contest).empty();
    if (merged.has_begun) {
      merged.setup = with_others(earlier, wanted);
      add_others(merged.setup.contest.problems, wanted.contest.problems);
    } else {
      merge_before_start(db, earlier, merged);
    }
  }
  std::erase_if(merged.accounts, [&](const ContestAccount& account) {
    return (merged.has_begun || account.password.empty()) && has_username(db, name, account.username);
  });
  std::set<std::string> teams_with_account;
  for (const ContestAccount& account : merged.accounts) teams_with_account.insert(account.team);
  for (const Team& team : merged.setup.teams)
    if (team.members.empty() && !teams_with_account.contains(team.id))
      merged.accounts.push_back(new_account_for(db, name, team));
  return merged;
}

}  // namespace

ShownContest put_contest(Course& course, const Viewer& viewer, ContestImport contest, bool replace) {
  require(viewer, Action::SetWork);
  require(viewer, Action::ManageUsers);
  const std::string name = contest.contest.name;
  require_known_languages(course, contest.contest.languages);
  contest.contest.thawed_at = contest.contest.finalized_at = {};
  for (Team& team : contest.teams) team.members.clear();
  clean_and_check(contest);

  const Time moment = course.clock();
  const auto merge = [&](Connection& db) { return merged_with_stored(db, contest, replace, moment); };
  const PreparedAccounts accounts{course, name, course.database.read(merge).accounts};
  const Messages notes = course.database.write([&](Connection& db) -> Messages {
    MergedContest merged = merge(db);
    accounts.join_teams(db, merged.setup);
    check_and_store(db, merged.setup);
    for (const std::string& user : merged.replaced_accounts) store::remove_passwords(db, name, user);
    accounts.store_passwords(db);
    put_contest_on_record(db, course, viewer, name,
                          fmt::format("imported the contest, with {} and {}", counted(contest.teams.size(), "team"),
                                      counted(contest.accounts.size(), "account")));
    if (!merged.before) return {};
    const std::string changes = changes_to_contest(*merged.before, merged.setup.contest, store::settings(db).zone);
    put_contest_on_record(db, course, viewer, name, changes);
    if (merged.has_begun)
      return {name + " has begun, so its settings, teams and passwords stay; only new ones were added"};
    return changes.empty() ? Messages{} : Messages{"the package has " + changes};
  });
  ShownContest shown = view_contest(course, viewer, name).shown();
  shown.accounts = accounts.made();
  shown.warnings = notes;
  return shown;
}

}  // namespace judge
