#include "judge/service/contests/reading.hpp"

#include "judge/contest/standings.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/contests/warnings.hpp"
#include "judge/service/rights.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/store/submissions.hpp"

namespace judge {
namespace {

contest::Audience audience_of(const Viewer& viewer, const std::string& contest) {
  const auto own = std::ranges::find(viewer.contests, contest, &Participation::contest);
  return {.jury = may(viewer, Action::ReadSecrets), .team = own == viewer.contests.end() ? "" : own->team};
}

[[noreturn]] void refuse_unknown_contest(Course& course, const Viewer& viewer, const std::string& name) {
  Strings names;
  for (const ShownContest& known : list_contests(course, viewer).contests) names.push_back(known.contest.name);
  const std::string advice = names.empty() ? "there is none that you can see" : suggest(name, names);
  throw InputError{"there is no contest `" + printable(name) + "`; " + advice, Refusal::NotFound};
}

}  // namespace

bool may_know_of(const Viewer& viewer, const Contest& contest) {
  return contest.is_public || audience_of(viewer, contest.name) != contest::Audience{};
}

contest::View view_contest(Course& course, const Viewer& viewer, const std::string& name) {
  const LiveContests::StatePtr state = course.contests.state_of(name);
  if (!state || !may_know_of(viewer, state->contents().facts->contest)) refuse_unknown_contest(course, viewer, name);
  return {state, audience_of(viewer, name)};
}

ContestList list_contests(Course& course, const Viewer& viewer) {
  const Time moment = course.clock();
  ContestList list;
  for (Contest& contest : course.database.read(store::all_contests)) {
    if (!may_know_of(viewer, contest)) continue;
    const contest::Audience audience = audience_of(viewer, contest.name);
    ShownContest& shown = list.contests.emplace_back();
    shown.phase = contest.phase_at(moment);
    shown.frozen = contest.is_frozen_at(moment);
    shown.own_team = audience.team;
    if (shown.phase == ContestPhase::Upcoming && !audience.jury) contest.problems.clear();
    shown.contest = std::move(contest);
  }
  return list;
}

ShownContest show_contest(Course& course, const Viewer& viewer, const std::string& name) {
  const contest::View view = view_contest(course, viewer, name);
  ShownContest shown = view.shown();
  if (view.audience().jury) shown.warnings = warnings_about_contest(course, view);
  return shown;
}

Standings read_standings(const contest::View& view, const StandingsRequest& request) {
  Standings standings = (request.as_public ? view.for_the_public() : view).standings();
  if (request.group.empty()) return standings;
  Strings ids;
  for (const TeamGroup& group : view.groups()) ids.push_back(group.id);
  const auto named = std::ranges::find(view.groups(), request.group, &TeamGroup::name);
  if (!contains(ids, request.group) && named == view.groups().end())
    throw InputError{"there is no group `" + printable(request.group) + "`; " +
                     (ids.empty() ? "the contest has none" : suggest(request.group, ids))};
  return contest::within_group(std::move(standings), view.teams(),
                               contains(ids, request.group) ? request.group : named->id);
}

std::shared_ptr<const contest::EventLog> event_log_for(Course& course, const contest::View& view) {
  auto log = course.contests.event_log(view.contest().name, view.audience());
  if (!log) throw InputError{view.contest().name + " has just been removed", Refusal::NotFound};
  return log;
}

std::optional<contest::View> newest_view(Course& course, const contest::View& view) {
  const LiveContests::StatePtr state = course.contests.state_of(view.contest().name);
  if (!state) return {};
  return contest::View{state, view.audience()};
}

Subscription watch_contest(Course& course, const contest::View& view,
                           std::function<void(const std::optional<contest::View>&)> listener) {
  const auto tell = [audience = view.audience(), own = std::move(listener)](const LiveContests::StatePtr& state) {
    own(state ? std::optional{contest::View{state, audience}} : std::nullopt);
  };
  return course.contests.listen(view.contest().name, tell);
}

bool is_in_contest(Course& course, const Submission& submission) {
  return submission.assignment && course.database.read([&](store::Connection& db) {
    return store::is_name_of_contest(db, *submission.assignment);
  });
}

Files files_of_run(Course& course, const Viewer& viewer, const contest::View& view, SubmissionId id) {
  if (!view.own_run(id))
    throw InputError{"only the jury, and the team that handed it in, may read a submission", Refusal::Forbidden};
  if (viewer.exam_since) show_submission(course, viewer, id);  // Then only their own, from since it began.
  return course.database.read([&](store::Connection& db) { return store::files_of(db, id); });
}

std::string username_in(Course& course, const Viewer& viewer, const std::string& contest) {
  const auto own = course.database.read([&](store::Connection& db) { return store::passwords_of(db, viewer.user); });
  const auto found = std::ranges::find(own, contest, &store::Password::contest);
  return found == own.end() ? viewer.user : found->username;
}

}  // namespace judge
