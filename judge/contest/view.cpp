#include "judge/contest/view.hpp"

#include <boost/container_hash/hash.hpp>

#include "judge/contest/standings.hpp"

namespace judge::contest {
namespace {

bool is_in_freeze(const Contest& contest, const ContestRun& run) { return run.at >= contest.freeze_start(); }

/// What is for all is under the empty name.
std::map<std::string, size_t> stamps_by_team(const Contents& contents) {
  std::map<std::string, size_t> stamps;
  for (const ContestRun& run : *contents.runs) {
    size_t& stamp = stamps[run.team];
    boost::hash_combine(stamp, run.id);
    if (run.result) boost::hash_combine(stamp, run.result->judged_at.time_since_epoch().count());
  }
  for (const Clarification& clarification : *contents.clarifications)
    boost::hash_combine(stamps[owner_of(clarification)], clarification.id);
  return stamps;
}

}  // namespace

std::string owner_of_result(const Contest& contest, const ContestRun& run) {
  return is_in_freeze(contest, run) && !contest.thawed_at ? run.team : "";
}

std::string owner_of(const Clarification& clarification) {
  return clarification.from_team.empty() ? clarification.to_team : clarification.from_team;
}

View::View(std::shared_ptr<const State> state, Audience audience)
    : state_{std::move(state)}, audience_{std::move(audience)}, contest_{contents().facts->contest} {
  if (!knows_problems()) contest_.problems.clear();
}

bool View::is_same_as(const View& other) const { return state_ == other.state_ && audience_ == other.audience_; }

bool View::has_frame_of(const View& other) const {
  return contents().facts == other.contents().facts && phase() == other.phase();
}

std::vector<ProblemFacts> View::problems() const {
  return knows_problems() ? contents().facts->problems : std::vector<ProblemFacts>{};
}

ShownContest View::shown() const {
  ShownContest shown{static_cast<const ContestSetup&>(*contents().facts)};
  shown.contest = contest_;
  shown.phase = phase();
  shown.frozen = is_frozen();
  shown.own_team = audience_.team;
  if (audience_.jury) return shown;
  std::erase_if(shown.teams, [&](const Team& team) { return team.hidden && team.id != audience_.team; });
  for (Team& team : shown.teams) team.members.clear();
  return shown;
}

const Standings& View::standings() const {
  // Staff can date a run ahead by a little, so the clock is not asked.
  const bool may_hide_results = contest_.freeze > Millis{} && !contest_.thawed_at;
  if (!knows_problems() || (may_hide_results && !audience_.jury)) return frozen_standings();
  std::call_once(state_->full_once_, [&] { state_->full_ = standings_of(contest_, teams(), *contents().runs); });
  return state_->full_;
}

const Standings& View::frozen_standings() const {
  std::call_once(state_->frozen_once_, [&] {
    const Contest public_contest = for_the_public().contest();
    std::vector<ContestRun> runs;
    runs.reserve(contents().runs->size());
    for (const ContestRun& run : *contents().runs) {
      runs.push_back({.id = run.id, .team = run.team, .problem = run.problem, .at = run.at, .practice = run.practice});
      if (!is_in_freeze(public_contest, run)) runs.back().result = run.result;
    }
    state_->frozen_ = standings_of(public_contest, teams(), runs);
    state_->frozen_.frozen = contents().is_past_freeze_start;
  });
  return state_->frozen_;
}

std::vector<ContestRun> View::own_runs() const {
  std::vector<ContestRun> own;
  if (!knows_problems()) return own;
  std::ranges::copy_if(*contents().runs, std::back_inserter(own),
                       [&](const ContestRun& run) { return audience_.may_know(run.team); });
  return own;
}

std::optional<ContestRun> View::own_run(SubmissionId id) const {
  const auto run = std::ranges::lower_bound(*contents().runs, id, {}, &ContestRun::id);
  if (run == contents().runs->end() || run->id != id || !audience_.may_know(run->team)) return {};
  return *run;
}

std::optional<Standings::Row> View::own_row() const {
  if (audience_.team.empty() || audience_.jury) return {};
  Standings::Row row = standings_of(contest_, {Team{.id = audience_.team}}, own_runs()).rows.front();
  for (Standings::Cell& cell : row.cells) cell.first = false;
  return row;
}

std::vector<Clarification> View::clarifications() const {
  std::vector<Clarification> known;
  for (const Clarification& stored : *contents().clarifications) {
    if (!audience_.may_know(owner_of(stored))) continue;
    Clarification clarification = stored;
    if (!audience_.jury) clarification.by.clear();
    if (!contest_.has_problem(clarification.problem)) clarification.problem.clear();
    if (clarification.reply_to && !std::ranges::binary_search(known, *clarification.reply_to, {}, &Clarification::id))
      clarification.reply_to.reset();
    known.push_back(std::move(clarification));
  }
  return known;
}

int64_t View::last_message() const {
  int64_t last = 0;
  for (const Clarification& own : *contents().clarifications)
    if (own.from_team.empty() != audience_.jury && audience_.may_know(owner_of(own))) last = own.id;
  return last;
}

size_t View::own_stamp() const {
  if (audience_.jury) return contents().clarifications->size();
  std::call_once(state_->stamps_once_, [&] { state_->stamps_by_team_ = stamps_by_team(contents()); });
  size_t stamp = 0;
  for (const std::string& owner : {std::string{}, audience_.team})
    if (const auto found = state_->stamps_by_team_.find(owner); found != state_->stamps_by_team_.end())
      boost::hash_combine(stamp, found->second);
  return stamp;
}

}  // namespace judge::contest
