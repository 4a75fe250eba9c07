#include "judge/service/contests/changes.hpp"

#include <fmt/format.h>

#include "judge/contest/rules.hpp"
#include "judge/service/contests/editing.hpp"
#include "judge/service/contests/reading.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/assignments.hpp"
#include "judge/store/settings.hpp"

namespace judge {
namespace {

using store::Connection;

void require_all_judged(Connection& db, const Contest& contest) {
  const auto waits = [&](const store::StoredRun& stored) {
    const ContestRun& run = stored.run;
    return !run.team.empty() && run.counts_in(contest) && (!run.result || run.result->verdict == Verdict::JE);
  };
  if (const auto count = static_cast<size_t>(std::ranges::count_if(store::runs_of(db, contest), waits)))
    throw InputError{fmt::format("{} cannot be finalized while it has {} without a verdict; rejudge any on which the "
                                 "judge failed",
                                 contest.name, counted(count, "submission")),
                     Refusal::Conflict};
}

/// What staff may not have meant.
Messages effects_on_runs(Connection& db, const Contest& before, const Contest& after) {
  size_t gained = 0;
  size_t lost = 0;
  size_t unfrozen = 0;
  for (const store::StoredRun& stored : store::runs_of(db, before)) {
    const ContestRun& run = stored.run;
    if (run.team.empty()) continue;
    const bool counted_before = run.counts_in(before) && before.has_problem(run.problem);
    const bool counts_now = run.counts_in(after) && after.has_problem(run.problem);
    if (counts_now && !counted_before) ++gained;
    if (counted_before && !counts_now) ++lost;
    if (counts_now && before.is_frozen_at(run.at) && !after.is_frozen_at(run.at) && !after.thawed_at) ++unfrozen;
  }
  Messages effects;
  if (gained > 0) effects.emplace_back("the standings now have " + counted(gained, "submission") + " more");
  if (lost > 0) effects.emplace_back("the standings have lost " + counted(lost, "submission"));
  if (unfrozen > 0) effects.emplace_back("everyone can now see " + counted(unfrozen, "result") + " from the freeze");
  if (before.thawed_at && !after.thawed_at) effects.emplace_back("it is no longer thawed");
  if (before.finalized_at && !after.finalized_at) effects.emplace_back("it is no longer final");
  return effects;
}

ContestSetup setup_to_change(Connection& db, const std::string& name, IfMissing if_missing) {
  if (if_missing == IfMissing::Refuse) return known_contest(db, name);
  if (if_missing == IfMissing::MustBe && store::find_contest(db, name))
    throw InputError{"there is a contest `" + name + "` already; choose another name", Refusal::Conflict};
  require_free_name(db, name);
  return store::setup_of_contest(db, name).value_or(ContestSetup{.contest = {.name = name}});
}

}  // namespace

ShownContest change_contest(Course& course, const Viewer& viewer, const std::string& name, const ContestChange& change,
                            IfMissing if_missing) {
  require(viewer, Action::SetWork);
  require_known_languages(course, change.languages.value_or(Strings{}));
  const std::optional<Contest> stored =
      course.database.read([&](Connection& db) { return store::find_contest(db, name); });
  for (const std::string& problem : change.problems.value_or(Strings{}))
    if (!stored || !stored->has_problem(problem)) course.publisher.current(problem);

  const Messages effects = course.database.write([&](Connection& db) {
    const bool is_new = !store::find_contest(db, name);
    ContestSetup setup = setup_to_change(db, name, if_missing);
    const Contest before = setup.contest;
    setup.contest = contest::changed(before, change, course.clock());
    if (setup.contest.finalized_at && !before.finalized_at) require_all_judged(db, setup.contest);
    check_and_store(db, setup);
    put_contest_on_record(
        db, course, viewer, name,
        is_new ? "set the contest" : changes_to_contest(before, setup.contest, store::settings(db).zone));
    return change.thawed.has_value() || change.finalized.has_value() ? Messages{}
                                                                     : effects_on_runs(db, before, setup.contest);
  });
  ShownContest shown = show_contest(course, viewer, name);
  append(shown.warnings, effects);
  return shown;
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
