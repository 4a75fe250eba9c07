#include "judge/service/contests/changes.hpp"

#include <fmt/format.h>

#include <set>

#include "judge/contest/rules.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/contests/accounts.hpp"
#include "judge/service/contests/reading.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/names.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/assignments.hpp"
#include "judge/store/settings.hpp"

namespace judge {
namespace {

using store::Connection;

void clean_names(ContestSetup& setup) {
  setup.contest.title = checked_unless_empty("contest's title", setup.contest.title);
  for (Contest::Problem& problem : setup.contest.problems) {
    problem.label = checked_name("problem's label", problem.label);
    problem.color = checked_unless_empty("problem's colour", problem.color);
  }
  for (Team& team : setup.teams) {
    team.name = checked_name("name of team " + printable(team.id), team.name);
    team.label = checked_name("team's label", team.label.empty() ? team.id : team.label);
    std::ranges::sort(team.groups);
    team.groups.erase(std::ranges::unique(team.groups).begin(), team.groups.end());
  }
  for (TeamGroup& group : setup.groups) group.name = checked_name("group's name", group.name);
  for (Organization& organization : setup.organizations)
    organization.name = checked_name("organization's name", organization.name);
}

/// Adds those of `earlier` whose ids are not among `items`.
template <class Item>
void keep_others(std::vector<Item>& items, const std::vector<Item>& earlier) {
  std::set<std::string> ids;
  for (const Item& item : items) ids.insert(item.id);
  std::ranges::copy_if(earlier, std::back_inserter(items), [&](const Item& item) { return !ids.contains(item.id); });
}

void take_over_from(const ContestSetup& earlier, ContestSetup& setup) {
  setup.contest.thawed_at = earlier.contest.thawed_at;
  setup.contest.finalized_at = earlier.contest.finalized_at;
  contest::reopen_if_extended(setup.contest);
  for (Team& team : setup.teams) {
    const Team* before = earlier.team(team.id);
    if (!before) continue;
    team.members = before->members;
    team.disqualified = before->disqualified;
  }
  keep_others(setup.teams, earlier.teams);
  keep_others(setup.groups, earlier.groups);
  keep_others(setup.organizations, earlier.organizations);
}

void require_free_name(Connection& db, const std::string& name) {
  if (store::is_name_of_assignment(db, name))
    throw InputError{name + " is the name of an assignment; choose another for the contest", Refusal::Conflict};
}

/// The contest as it will be, but for its new accounts.
ContestSetup merged_with_stored(Connection& db, ContestSetup setup, bool replace) {
  const std::string& name = setup.contest.name;
  require_free_name(db, name);
  if (!replace && store::find_contest(db, name))
    throw InputError{
        "there is a contest `" + name + "` already; choose another name, or replace it, which keeps its work",
        Remedy::Replace, Refusal::Conflict};
  setup.contest.thawed_at = setup.contest.finalized_at = {};
  for (Team& team : setup.teams) team.members.clear();
  if (const auto earlier = store::setup_of_contest(db, name)) take_over_from(*earlier, setup);
  return setup;
}

std::vector<ContestAccount> accounts_to_store(Connection& db, const ContestSetup& setup,
                                              std::vector<ContestAccount> accounts) {
  // A password that was made for an account stays when its package is read again.
  std::erase_if(accounts, [&](const ContestAccount& account) {
    const auto known = store::passwords_for(db, account.username);
    return account.password.empty() &&
           std::ranges::find(known, setup.contest.name, &store::Password::contest) != known.end();
  });
  std::set<std::string> teams_with_account;
  for (const ContestAccount& account : accounts) teams_with_account.insert(account.team);
  for (const Team& team : setup.teams)
    if (team.members.empty() && !teams_with_account.contains(team.id))
      accounts.push_back(new_account_for(db, setup.contest.name, team));
  return accounts;
}

void require_known_languages(const Course& course, const Strings& languages) {
  const Strings known = course.languages().ids();
  for (const std::string& language : languages)
    if (!contains(known, language))
      throw InputError{"there is no language `" + printable(language) + "`; " + suggest(language, known)};
}

void require_all_judged(Connection& db, const Contest& contest) {
  const auto waits = [&](const store::StoredRun& stored) {
    const ContestRun& run = stored.run;
    return !run.team.empty() && contest.runs_at(run.at) && (!run.result || run.result->verdict == Verdict::JE);
  };
  if (const auto count = static_cast<size_t>(std::ranges::count_if(store::runs_of(db, contest), waits)))
    throw InputError{fmt::format("{} cannot be finalized while it has {} without a verdict; rejudge any on which the "
                                 "judge failed",
                                 contest.name, counted(count, "submission")),
                     Refusal::Conflict};
}

std::string changes_to_contest(const Contest& before, const Contest& after, const std::string& zone) {
  const auto settings_of = [&](const Contest& contest) {
    const auto yes_or_no = [](bool answer) { return answer ? "yes" : "no"; };
    Strings problems;
    problems.reserve(contest.problems.size());
    for (const Contest::Problem& problem : contest.problems) problems.push_back(problem.id);
    return std::map<std::string, std::string>{{"title", contest.title},
                                              {"style", name_of(contest.style)},
                                              {"problems", join(problems, ", ")},
                                              {"languages", join(contest.languages, ", ")},
                                              {"start", format_local_time(contest.start, zone)},
                                              {"duration", contest::format_length(contest.duration)},
                                              {"freeze", contest::format_length(contest.freeze)},
                                              {"penalty", std::to_string(contest.penalty)},
                                              {"penalty for compilation errors", yes_or_no(contest.compile_penalty)},
                                              {"public scoreboard", yes_or_no(contest.is_public)},
                                              {"practice", yes_or_no(contest.practice)}};
  };
  Strings changes;
  const auto old_settings = settings_of(before);
  for (const auto& [what, text] : settings_of(after))
    if (text != old_settings.at(what)) changes.push_back(change_text(what, old_settings.at(what), text));
  if (before.thawed_at != after.thawed_at) changes.emplace_back(after.thawed_at ? "thawed it" : "froze it again");
  if (before.finalized_at != after.finalized_at)
    changes.emplace_back(after.finalized_at ? "finalized it" : "took back its finalization");
  return join(changes, "; ");
}

ContestSetup setup_to_change(Connection& db, const std::string& name, IfMissing if_missing) {
  if (if_missing == IfMissing::Refuse) return known_contest(db, name);
  if (if_missing == IfMissing::MustBe && store::find_contest(db, name))
    throw InputError{"there is a contest `" + name + "` already; choose another name", Refusal::Conflict};
  require_free_name(db, name);
  return store::setup_of_contest(db, name).value_or(ContestSetup{.contest = {.name = name}});
}

}  // namespace

ContestSetup known_contest(Connection& db, const std::string& name) {
  if (store::find_contest(db, name)) return store::setup_of_contest(db, name).value();
  Strings names;
  for (const Contest& contest : store::all_contests(db)) names.push_back(contest.name);
  throw InputError{
      "there is no contest `" + printable(name) + "`; " + (names.empty() ? "none has been set" : suggest(name, names)),
      Refusal::NotFound};
}

void check_and_store(Connection& db, ContestSetup& setup) {
  clean_names(setup);
  contest::check(setup);
  store::put_contest(db, setup);
}

void put_contest_on_record(Connection& db, const Course& course, const Viewer& viewer, const std::string& contest,
                           const std::string& what) {
  put_on_record(db, course, viewer, {.kind = RecordKind::Assignment, .subject = contest, .what = what});
}

ShownContest put_contest(Course& course, const Viewer& viewer, ContestImport contest, bool replace) {
  require(viewer, Action::SetWork);
  require(viewer, Action::ManageUsers);
  const std::string name = contest.contest.name;
  require_known_languages(course, contest.contest.languages);
  for (Team& team : contest.teams) team.members.clear();
  clean_names(contest);
  contest::check(contest);
  const PreparedAccounts accounts{course, name, course.database.read([&](Connection& db) {
                                    return accounts_to_store(db, merged_with_stored(db, contest, replace),
                                                             contest.accounts);
                                  })};
  course.database.write([&](Connection& db) {
    const std::optional<Contest> before = store::find_contest(db, name);
    ContestSetup setup = merged_with_stored(db, contest, replace);
    accounts.join_teams(db, setup);
    check_and_store(db, setup);
    accounts.store_passwords(db);
    put_contest_on_record(db, course, viewer, name,
                          fmt::format("imported the contest, with {} and {}", counted(contest.teams.size(), "team"),
                                      counted(contest.accounts.size(), "account")));
    if (before)
      put_contest_on_record(db, course, viewer, name,
                            changes_to_contest(*before, setup.contest, store::settings(db).zone));
  });
  ShownContest shown = show_contest(course, viewer, name);
  shown.accounts = accounts.made();
  return shown;
}

ShownContest change_contest(Course& course, const Viewer& viewer, const std::string& name, const ContestChange& change,
                            IfMissing if_missing) {
  require(viewer, Action::SetWork);
  require_known_languages(course, change.languages.value_or(Strings{}));
  const std::optional<Contest> stored =
      course.database.read([&](Connection& db) { return store::find_contest(db, name); });
  for (const std::string& problem : change.problems.value_or(Strings{}))
    if (!stored || !stored->has_problem(problem)) course.publisher.current(problem);

  course.database.write([&](Connection& db) {
    const bool is_new = !store::find_contest(db, name);
    ContestSetup setup = setup_to_change(db, name, if_missing);
    const Contest before = setup.contest;
    setup.contest = contest::changed(before, change, course.clock());
    if (setup.contest.finalized_at && !before.finalized_at) require_all_judged(db, setup.contest);
    check_and_store(db, setup);
    put_contest_on_record(
        db, course, viewer, name,
        is_new ? "set the contest" : changes_to_contest(before, setup.contest, store::settings(db).zone));
  });
  return show_contest(course, viewer, name);
}

Removal remove_contest(Course& course, const Viewer& viewer, const std::string& name, bool dry_run) {
  require(viewer, Action::SetWork);
  const auto remove = [&](Connection& db) {
    Removal removal{.name = known_contest(db, name).contest.name, .dry_run = dry_run};
    removal.submissions = store::remove_assignment(db, name);
    store::sign_out_guests_of(db, name);
    put_contest_on_record(db, course, viewer, name, "removed the contest");
    return removal;
  };
  return dry_run ? course.database.dry_run(remove) : course.database.write(remove);
}

}  // namespace judge
