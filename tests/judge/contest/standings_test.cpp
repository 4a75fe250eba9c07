#include "judge/contest/standings.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "judge/contest/reveal.hpp"
#include "judge/contest/subtasks.hpp"
#include "tests/judge/contest/contests.hpp"
#include "tests/support/property.hpp"

namespace judge::test::standings_test {
namespace {

using enum Verdict;
using testing::ElementsAre;
using testing::Pair;

Strings lines_in(const Standings& standings) {
  Strings lines;
  for (const Standings::Row& row : standings.rows)
    lines.push_back(standings.style == ContestStyle::Icpc
                        ? fmt::format("{} {} {} {}", row.rank, row.team, row.solved, row.penalty)
                        : fmt::format("{} {} {}", row.rank, row.team, row.score));
  return lines;
}

Standings ranked(const std::vector<ContestRun>& runs, const Contest& contest = small_contest()) {
  return contest::standings_of(contest, teams_called({"x", "y", "z"}), runs);
}

/// The rules as a person would apply them to one team, with no care for speed. More is better.
std::tuple<double, int64_t, int64_t> merit_of(const Contest& contest, std::vector<ContestRun> runs,
                                              const std::string& team) {
  std::erase_if(runs, [&](const ContestRun& run) {
    return run.team != team || run.at < contest.start || run.at >= contest.start + contest.duration || !run.result ||
           run.result->verdict == JE;
  });
  if (contest.style == ContestStyle::Ioi) {
    std::map<std::string, double> best;
    for (const ContestRun& run : runs)
      for (const auto& [name, score] : run.result->subtasks)
        best[run.problem + name] = std::max(best[run.problem + name], score);
    double total = 0;
    for (const auto& [name, score] : best) total += score;
    return {total, 0, 0};
  }
  int solved = 0;
  int64_t penalty = 0;
  int64_t last = 0;
  for (const ContestRun& run : runs) {
    const auto count_earlier = [&](const std::vector<Verdict>& verdicts) {
      return std::ranges::count_if(runs, [&](const ContestRun& other) {
        return other.problem == run.problem && std::tie(other.at, other.id) < std::tie(run.at, run.id) &&
               contains(verdicts, other.result->verdict);
      });
    };
    if (run.result->verdict != AC || count_earlier({AC}) > 0) continue;
    const int64_t minute = (run.at - contest.start).count() / 60'000;
    ++solved;
    penalty += minute + (20 * (count_earlier({WA, TLE}) + (contest.compile_penalty ? count_earlier({CE}) : 0)));
    last = std::max(last, minute);
  }
  return {solved, -penalty, -last};
}

Contest any_contest() {
  Contest contest = small_contest(*rc::gen::element(ContestStyle::Icpc, ContestStyle::Ioi));
  contest.compile_penalty = *rc::gen::arbitrary<bool>();
  return contest;
}

Group group_of(const std::string& name, Scoring scoring, std::vector<Group> members = {{.test = 0}}) {
  return {.name = name, .scoring = scoring, .members = std::move(members)};
}

}  // namespace

TEST(Standings, ThePenaltyIsWholeMinutesAndTwentyForEachRejectionBeforeASolution) {
  const std::vector<ContestRun> runs{
      run_at(3, "x", "a", WA),   run_at(4, "x", "a", CE),  run_at(10.99, "x", "a", AC), run_at(11, "x", "a", WA),
      run_at(12, "x", "b", TLE), run_at(29, "y", "b", AC), run_at(-0.01, "z", "a", AC), run_at(100, "z", "b", AC)};
  EXPECT_THAT(lines_in(ranked(runs)), ElementsAre("1 y 1 29", "2 x 1 30", "3 z 0 0"));
  Contest strict = small_contest();
  strict.compile_penalty = true;
  strict.penalty = 5;
  EXPECT_THAT(lines_in(ranked(runs, strict)), ElementsAre("1 x 1 20", "2 y 1 29", "3 z 0 0"));
}

TEST(Standings, TheEarlierLastSolutionBreaksATieAndWhatIsStillTiedSharesARank) {
  EXPECT_THAT(lines_in(ranked({run_at(10, "x", "a", AC), run_at(50, "x", "b", AC), run_at(20, "y", "a", AC),
                               run_at(40.9, "y", "b", AC), run_at(40.1, "z", "a", AC), run_at(20, "z", "b", AC)})),
              ElementsAre("1 y 2 60", "1 z 2 60", "3 x 2 60"));
}

TEST(Standings, NobodyIsFirstToSolveWhileAnEarlierRunIsPendingOrTheJudgeFailedOnIt) {
  const auto is_x_first = [](std::optional<Verdict> earlier) {
    const Standings standings = ranked({run_at(5.5, "x", "a", AC), run_at(5.2, "y", "a", earlier)});
    return std::ranges::find(standings.rows, "x", &Standings::Row::team)->cells.front().first;
  };
  EXPECT_TRUE(is_x_first(WA));
  for (const std::optional<Verdict> earlier : {std::optional{AC}, std::optional{JE}, std::optional<Verdict>{}})
    EXPECT_FALSE(is_x_first(earlier));
}

TEST(Standings, ATeamThatIsHiddenOrDisqualifiedTakesNoRankAndNoFirstSolution) {
  std::vector<Team> teams = teams_called({"x", "y", "z"});
  teams[0].hidden = teams[1].disqualified = true;
  const Standings standings = contest::standings_of(
      small_contest(), teams, {run_at(1, "x", "a", AC), run_at(2, "y", "a", AC), run_at(3, "z", "a", AC)});
  EXPECT_THAT(lines_in(standings), ElementsAre("1 z 1 3"));
  EXPECT_TRUE(standings.rows.front().cells.front().first);
}

TEST(Standings, IoiTakesTheBestOfEachSubtaskButNeverMixesTwoDivisionsOfAProblem) {
  EXPECT_THAT(lines_in(ranked({run_at(1, "x", "a", WA, {{"s", 30}, {"t", 0}}),
                               run_at(2, "x", "a", WA, {{"s", 0}, {"t", 70}}), run_at(1, "y", "a", WA, {{"all", 60}}),
                               run_at(2, "y", "a", WA, {{"s", 0}, {"t", 70}}), run_at(99, "z", "b", WA, {{"", 70}})},
                              small_contest(ContestStyle::Ioi))),
              ElementsAre("1 x 100", "2 y 70", "2 z 70"));
}

TEST(Standings, AgreeWithASimpleModel) {
  for_all([] {
    const Contest contest = any_contest();
    const std::vector<ContestRun> runs = any_runs();
    const Strings ids{"w", "x", "y", "z"};
    const Standings standings = contest::standings_of(contest, teams_called(ids), {runs.rbegin(), runs.rend()});
    RC_ASSERT(standings.rows.size() == ids.size());
    RC_ASSERT(std::ranges::is_sorted(standings.rows, {}, [](const auto& row) { return std::tie(row.rank, row.team); }));
    for (const Standings::Row& row : standings.rows) {
      const auto merit = merit_of(contest, runs, row.team);
      const auto better =
          std::ranges::count_if(ids, [&](const auto& id) { return merit_of(contest, runs, id) > merit; });
      RC_ASSERT(row.rank == better + 1);
      RC_ASSERT(row.score + static_cast<double>(row.solved) == std::get<0>(merit));
      RC_ASSERT(row.penalty == -std::get<1>(merit));
    }
  });
}

TEST(Standings, NamesAreInTheOrderOfADictionary) {
  std::vector<Team> teams = teams_called({"Zebra", "apple", "Étoile", "Fox"});
  contest::sort_by_name(teams);
  EXPECT_THAT(lines_in(contest::standings_of(small_contest(), teams, {})),
              ElementsAre("1 apple 0 0", "1 Étoile 0 0", "1 Fox 0 0", "1 Zebra 0 0"));
}

TEST(Reveal, GoesFromTheFrozenStandingsToTheFinalOnesAndLeavesEachTeamInItsPlace) {
  for_all([] {
    LiveContest live{any_contest()};
    live.set(any_runs());
    const contest::View view = live.view({.jury = true});
    const std::vector<Standings::Row>& final_rows = view.standings().rows;
    contest::Reveal reveal{view.contest(), view.teams(), view.frozen_standings(), view.standings()};
    RC_ASSERT(reveal.standings().rows == live.view().standings().rows);
    while (const auto step = reveal.next()) {
      reveal.advance();
      if (!step->problem) RC_ASSERT(reveal.standings().rows.at(step->position) == final_rows.at(step->position));
    }
    RC_ASSERT(reveal.standings().rows == final_rows);
  });
}

TEST(Subtasks, AreTheInnermostGroupsThatAddUp) {
  Group samples = group_of("sample", Scoring::All);
  samples.counts = false;
  const Group tree = group_of(
      "", Scoring::Each,
      {samples,
       {.test = 0},
       group_of("secret", Scoring::Each,
                {group_of("one", Scoring::All), group_of("skipped", Scoring::All),
                 group_of("least", Scoring::Min, {group_of("p", Scoring::All), group_of("q", Scoring::All)})})});
  const std::vector<GroupResult> results{{.name = "sample", .score = 1}, {.name = "secret", .score = 30},
                                         {.name = "one", .score = 10},   {.name = "least", .score = 20},
                                         {.name = "p", .score = 20},     {.name = "q", .score = 40}};
  EXPECT_THAT(contest::subtasks_of(tree, results, 35),
              ElementsAre(Pair("", 5), Pair("least", 20), Pair("one", 10), Pair("skipped", 0)));
  EXPECT_THAT(contest::subtasks_of(group_of("", Scoring::All, tree.members), results, 0), ElementsAre(Pair("", 0)));
}

}  // namespace judge::test::standings_test
