#pragma once

#include <rapidcheck.h>

#include "judge/contest/view.hpp"

namespace judge::test {

inline constexpr Time kContestStart{std::chrono::days{21'000}};

/// Of 100 minutes, the last 20 frozen, with the problems a and b.
inline Contest small_contest(ContestStyle style = ContestStyle::Icpc) {
  return {.name = "c",
          .style = style,
          .problems = {{.id = "a", .label = "A"}, {.id = "b", .label = "B"}},
          .start = kContestStart,
          .duration = std::chrono::minutes{100},
          .freeze = std::chrono::minutes{20}};
}

inline std::vector<Team> teams_called(const Strings& ids) {
  std::vector<Team> teams;
  teams.reserve(ids.size());
  for (const std::string& id : ids) teams.push_back({.id = id, .name = id, .label = id});
  return teams;
}

inline ContestRun run_at(double minute, const std::string& team, const std::string& problem,
                         std::optional<Verdict> verdict, const std::map<std::string, double>& subtasks = {}) {
  static SubmissionId last_id = 0;
  const Time at = kContestStart + Millis{static_cast<int64_t>(minute * 60'000)};
  ContestRun run{.id = ++last_id, .team = team, .problem = problem, .language = "c", .at = at};
  if (!verdict) return run;
  run.result = {.verdict = *verdict, .subtasks = subtasks, .judged_at = at};
  for (const auto& [name, score] : subtasks) run.result->score += score;
  return run;
}

/// Within a property: a few runs, of which many tie, by the teams w to z. Some are outside the contest.
inline std::vector<ContestRun> any_runs() {
  const auto below = [](int end) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, end)); };
  std::vector<ContestRun> runs;
  for (int count = below(30); count > 0; --count) {
    using enum Verdict;
    const std::vector<std::optional<Verdict>> verdicts{AC, AC, AC, WA, WA, TLE, CE, JE, std::nullopt};
    const double minute = (below(12) * 10) - 10 + (below(3) * 0.4);
    const std::string team(1, static_cast<char>('w' + below(4)));
    const std::string problem = below(2) == 0 ? "a" : "b";
    const std::optional<Verdict> verdict = verdicts.at(static_cast<size_t>(below(9)));
    runs.push_back(run_at(minute, team, problem, verdict, {{"s", 10 * below(3)}, {"t", 15 * below(3)}}));
  }
  return runs;
}

/// A contest that changes as a daemon's does.
struct LiveContest {
  explicit LiveContest(const Contest& contest = small_contest()) { set(contest); }

  void set(const Contest& contest) {
    contest::Facts facts{{.contest = contest, .teams = teams_called({"w", "x", "y", "z"})}};
    for (const Contest::Problem& problem : contest.problems) facts.problems.push_back({problem});
    contents.facts = std::make_shared<const contest::Facts>(std::move(facts));
  }
  void set(std::vector<ContestRun> runs) {
    contents.runs = std::make_shared<const std::vector<ContestRun>>(std::move(runs));
  }
  [[nodiscard]] contest::View view(const contest::Audience& audience = {}) const {
    return {std::make_shared<const contest::State>(contents), audience};
  }

  contest::Contents contents{.runs = std::make_shared<const std::vector<ContestRun>>(),
                             .clarifications = std::make_shared<const std::vector<Clarification>>(),
                             .phase = ContestPhase::Ended,
                             .is_past_freeze_start = true};
};

}  // namespace judge::test
