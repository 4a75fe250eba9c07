#include "judge/contest/standings.hpp"

#include <unicode/coll.h>

#include <cmath>
#include <memory>
#include <set>
#include <stdexcept>
#include <unordered_map>

namespace judge::contest {
namespace {

using Cell = Standings::Cell;
using RunsInOrder = std::vector<const ContestRun*>;

int64_t minute_of(const Contest& contest, const ContestRun& run) {
  return std::chrono::floor<std::chrono::minutes>(run.at - contest.start).count();
}

/// The judge's own failure is not the team's, and waits for a rejudge.
bool is_pending(const ContestRun& run) { return !run.result || run.result->verdict == Verdict::JE; }

/// A problem's earliest runs of two kinds, which decide who solved it first.
struct Race {
  Time first_pending = Time::max(), first_solved = Time::max();
  std::vector<Cell*> leaders;

  void add_solution(Time at, Cell& cell) {
    if (at < first_solved) leaders.clear();
    first_solved = std::min(first_solved, at);
    if (at == first_solved) leaders.push_back(&cell);
  }
};

void fill_icpc_cell(const Contest& contest, const RunsInOrder& runs, Cell& cell, Race& race) {
  for (const ContestRun* run : runs) {
    if (is_pending(*run)) {
      ++cell.pending;
      race.first_pending = std::min(race.first_pending, run->at);
    } else if (run->result->verdict == Verdict::AC) {
      ++cell.judged;
      cell.solved = true;
      cell.minute = minute_of(contest, *run);
      race.add_solution(run->at, cell);
      return;
    } else if (is_penalised(contest, run->result->verdict)) {
      ++cell.judged;
    }
  }
}

/// The best of each subtask so far. Runs that were judged when the problem had other subtasks are not mixed, since the
/// same tests could then count twice.
class BestSubtasks {
 public:
  /// Returns the sum of the best that can be mixed with this.
  double add(const std::map<std::string, double>& subtasks) {
    Strings names;
    names.reserve(subtasks.size());
    for (const auto& [name, score] : subtasks) names.push_back(name);
    std::map<std::string, double>& best = by_names_[names];
    double sum = 0;
    for (const auto& [name, score] : subtasks) {
      best[name] = std::max(best[name], score);
      sum += best[name];
    }
    return sum;
  }

 private:
  std::map<Strings, std::map<std::string, double>> by_names_;
};

void fill_ioi_cell(const Contest& contest, const RunsInOrder& runs, Cell& cell) {
  BestSubtasks best;
  for (const ContestRun* run : runs) {
    if (is_pending(*run)) {
      ++cell.pending;
      continue;
    }
    ++cell.judged;
    const double score = shown_score(std::max(run->result->score, best.add(run->result->subtasks)));
    if (score <= cell.score) continue;
    cell.score = score;
    cell.minute = minute_of(contest, *run);
  }
}

/// By row, and then by problem.
std::vector<RunsInOrder> runs_by_cell(const Contest& contest, const std::vector<Standings::Row>& rows,
                                      const std::vector<ContestRun>& runs) {
  std::unordered_map<std::string_view, size_t> row_of;
  std::unordered_map<std::string_view, size_t> column_of;
  for (size_t i = 0; i < rows.size(); ++i) row_of[rows[i].team] = i;
  for (size_t i = 0; i < contest.problems.size(); ++i) column_of[contest.problems[i].id] = i;

  std::vector<RunsInOrder> cells(rows.size() * contest.problems.size());
  for (const ContestRun& run : runs) {
    const auto row = row_of.find(run.team);
    const auto column = column_of.find(run.problem);
    if (row != row_of.end() && column != column_of.end() && run.counts_in(contest))
      cells[(row->second * contest.problems.size()) + column->second].push_back(&run);
  }
  for (RunsInOrder& cell : cells)
    std::ranges::sort(cell, {}, [](const ContestRun* run) { return std::pair{run->at, run->id}; });
  return cells;
}

}  // namespace

bool is_penalised(const Contest& contest, Verdict verdict) {
  if (verdict == Verdict::CE) return contest.compile_penalty;
  return verdict != Verdict::AC && verdict != Verdict::JE;
}

void add_up(const Contest& contest, Standings::Row& row) {
  row.solved = row.penalty = 0;
  row.score = 0;
  row.last_minute.reset();
  for (const Cell& cell : row.cells) {
    if (!cell.minute) continue;
    row.last_minute = std::max(row.last_minute.value_or(0), *cell.minute);
    row.score += cell.score;
    if (!cell.solved) continue;
    ++row.solved;
    row.penalty += *cell.minute + (contest.penalty * (cell.judged - 1));
  }
  row.score = shown_score(row.score);
}

bool ranks_above(ContestStyle style, const Standings::Row& first, const Standings::Row& second) {
  if (style == ContestStyle::Ioi) return first.score > second.score;
  if (first.solved != second.solved) return first.solved > second.solved;
  if (first.penalty != second.penalty) return first.penalty < second.penalty;
  return first.last_minute.value_or(0) < second.last_minute.value_or(0);
}

void assign_ranks(Standings& standings) {
  std::vector<Standings::Row>& rows = standings.rows;
  for (size_t i = 0; i < rows.size(); ++i) {
    const bool ties = i > 0 && !ranks_above(standings.style, rows[i - 1], rows[i]);
    rows[i].rank = ties ? rows[i - 1].rank : static_cast<int64_t>(i) + 1;
  }
}

Standings standings_of(const Contest& contest, const std::vector<Team>& teams, const std::vector<ContestRun>& runs) {
  const size_t columns = contest.problems.size();
  Standings standings{.style = contest.style, .problems = contest.problems};
  std::vector<Standings::Row>& rows = standings.rows;
  for (const Team& team : teams)
    if (team.is_ranked()) rows.push_back({.team = team.id, .name = team.name, .cells = std::vector<Cell>(columns)});

  const std::vector<RunsInOrder> cells = runs_by_cell(contest, rows, runs);
  std::vector<Race> races(columns);
  for (size_t i = 0; i < cells.size(); ++i) {
    Cell& cell = rows[i / columns].cells[i % columns];
    if (contest.style == ContestStyle::Icpc)
      fill_icpc_cell(contest, cells[i], cell, races[i % columns]);
    else
      fill_ioi_cell(contest, cells[i], cell);
  }
  for (const Race& race : races)
    for (Cell* leader : race.leaders) leader->first = race.first_solved <= race.first_pending;

  for (Standings::Row& row : rows) add_up(contest, row);
  std::ranges::stable_sort(rows, [&](const auto& a, const auto& b) { return ranks_above(contest.style, a, b); });
  assign_ranks(standings);
  return standings;
}

Standings within_group(Standings standings, const std::vector<Team>& teams, const std::string& group) {
  std::set<std::string> members;
  for (const Team& team : teams)
    if (contains(team.groups, group)) members.insert(team.id);
  std::erase_if(standings.rows, [&](const Standings::Row& row) { return !members.contains(row.team); });
  assign_ranks(standings);
  return standings;
}

void sort_by_name(std::vector<Team>& teams) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::Collator> collator{icu::Collator::createInstance(icu::Locale::getUS(), status)};
  if (U_FAILURE(status)) throw std::runtime_error{std::string{"cannot sort names: "} + u_errorName(status)};
  std::ranges::stable_sort(
      teams, [&](const Team& a, const Team& b) { return collator->compareUTF8(a.name, b.name, status) == UCOL_LESS; });
}

}  // namespace judge::contest
