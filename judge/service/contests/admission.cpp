#include "judge/service/contests/admission.hpp"

#include <fmt/format.h>

#include "judge/service/assignments/assignments.hpp"
#include "judge/service/contests/reading.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/contests.hpp"
#include "judge/store/settings.hpp"

namespace judge {
namespace {

using store::Connection;
using store::TeamPlace;

Strings problem_ids_of(const Contest& contest) {
  Strings ids;
  ids.reserve(contest.problems.size());
  for (const Contest::Problem& problem : contest.problems) ids.push_back(problem.id);
  return ids;
}

void require_taken_by(Connection& db, const TeamPlace& own, const Entry& entry, Time moment) {
  const Contest& contest = own.contest;
  const ContestPhase phase = contest.phase_at(moment);
  const std::string zone = store::settings(db).zone;
  if (phase == ContestPhase::Upcoming)
    throw InputError{contest.name + " starts at " + format_local_time(contest.start, zone), Refusal::Forbidden};
  if (!contest.has_problem(entry.problem))
    throw InputError{contest.name + " has no problem `" + entry.problem + "`; " +
                     suggest(entry.problem, problem_ids_of(contest))};
  if (phase == ContestPhase::Ended && !contest.practice)
    throw InputError{contest.name + " ended at " + format_local_time(contest.end(), zone) + ", so this was not taken",
                     Refusal::Forbidden};
  if (phase == ContestPhase::Running && own.disqualified)
    throw InputError{"the team is disqualified from " + contest.name + ", so this was not taken; ask the jury",
                     Refusal::Forbidden};
}

[[noreturn]] void refuse_outsider(Connection& db, const Viewer& viewer, const Entry& entry) {
  std::string advice;
  if (may(viewer, Action::ReadUsers)) {
    const ContestSetup setup = store::setup_of_contest(db, entry.assignment).value();
    for (const Team& team : setup.teams)
      if ((team.id == entry.user || team.name == entry.user) && !team.members.empty())
        advice = "; for that team, name the user " + team.members.front();
  }
  throw InputError{entry.user + " is in no team of " + entry.assignment + advice, Refusal::Forbidden};
}

}  // namespace

std::vector<Participation> participations_of(Connection& db, const std::string& user, Time moment) {
  std::vector<Participation> all;
  for (const TeamPlace& own : store::team_places_of(db, user))
    all.push_back({.contest = own.contest.name,
                   .team = own.team,
                   .problems = own.contest.runs_at(moment) ? problem_ids_of(own.contest) : Strings{},
                   .languages = own.contest.languages,
                   .verdict_only = own.contest.style == ContestStyle::Icpc});
  return all;
}

Strings contest_problems_for(Connection& db, const std::string& user, Purpose purpose, Time moment) {
  Strings ids;
  for (const TeamPlace& own : store::team_places_of(db, user)) {
    const ContestPhase phase = own.contest.phase_at(moment);
    const bool is_closed = phase == ContestPhase::Ended && purpose == Purpose::Attempt && !own.contest.practice;
    if (phase != ContestPhase::Upcoming && !is_closed) append(ids, problem_ids_of(own.contest));
  }
  return ids;
}

Strings problems_kept_for_contests(Connection& db, Time moment) {
  Strings ids;
  for (const Contest& contest : store::all_contests(db))
    if (contest.phase_at(moment) != ContestPhase::Ended) append(ids, problem_ids_of(contest));
  return ids;
}

std::string contest_meant_by(Connection& db, const Viewer& viewer, const Entry& entry, Time moment) {
  std::vector<TeamPlace> own = store::team_places_of(db, entry.user);
  const auto runs_with_it = [&](const TeamPlace& one) {
    return one.contest.runs_at(moment) && one.contest.has_problem(entry.problem);
  };
  const auto running = std::ranges::find_if(own, runs_with_it);
  auto meant = running;
  if (!entry.assignment.empty()) {
    meant = std::ranges::find(own, entry.assignment, [](const TeamPlace& one) { return one.contest.name; });
    const std::optional<Contest> named = store::find_contest(db, entry.assignment);
    if (meant == own.end() && named && may_know_of(viewer, *named)) refuse_outsider(db, viewer, entry);
    // Or else a team could try its solutions at no cost.
    if (running != own.end() && meant != own.end() && !runs_with_it(*meant))
      throw InputError{entry.problem + " is part of " + running->contest.name + ", which is running; practise it later",
                       Refusal::Forbidden};
  } else if (std::ranges::count_if(own, runs_with_it) > 1) {
    throw InputError{entry.problem + " is part of several running contests; say which it is for",
                     Remedy::NameAssignment};
  }
  if (meant == own.end()) return "";
  require_taken_by(db, *meant, entry, moment);
  return meant->contest.name;
}

std::string contest_to_practise(Connection& db, const Entry& entry, Time moment) {
  for (const TeamPlace& own : store::team_places_of(db, entry.user)) {
    const Contest& contest = own.contest;
    if (contest.practice && contest.phase_at(moment) == ContestPhase::Ended && contest.has_problem(entry.problem))
      return contest.name;
  }
  return "";
}

void require_language_of_contest(Connection& db, const Entry& entry, const Languages& languages) {
  const std::optional<Contest> contest = store::find_contest(db, entry.assignment);
  if (!contest || contest->languages.empty() || !contains(languages.ids(), entry.language)) return;
  const Language& language = languages.at(entry.language);
  // Two ids may be one language, as `cpp` and `cpp20` are.
  const auto names_it = [&](const std::string& word) {
    return language.answers_to(word) || (contains(languages.ids(), word) && languages.at(word).name == language.name);
  };
  if (std::ranges::none_of(contest->languages, names_it))
    throw InputError{
        fmt::format("{} does not allow {}, only {}", contest->name, language.name, join(contest->languages, ", ")),
        Remedy::StateLanguage};
}

void note_contest_run(Connection& db, const Entry& entry, SubmissionId id) {
  if (!store::is_name_of_contest(db, entry.assignment)) return;
  for (const TeamPlace& own : store::team_places_of(db, entry.user)) {
    if (own.contest.name != entry.assignment) continue;
    store::put_run(db, id, own.team, entry.submitted_at.value() >= own.contest.end());
    return;
  }
  throw InputError{entry.user + " is no longer in a team of " + entry.assignment, Refusal::Forbidden};
}

std::string why_contest_problem_is_closed(Connection& db, const std::string& user, const std::string& problem,
                                          Time moment) {
  for (const TeamPlace& own : store::team_places_of(db, user))
    if (own.contest.phase_at(moment) == ContestPhase::Ended && own.contest.has_problem(problem))
      return own.contest.name + " ended at " + format_local_time(own.contest.end(), store::settings(db).zone);
  return "";
}

void require_assignment_or_contest(Connection& db, const Viewer& viewer, const std::string& name, Time moment) {
  const std::optional<Contest> contest = store::find_contest(db, name);
  if (!contest || !may_know_of(viewer, *contest)) known_assignment(db, viewer, name, moment);
}

}  // namespace judge
