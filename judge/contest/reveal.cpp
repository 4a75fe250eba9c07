#include "judge/contest/reveal.hpp"

#include "judge/contest/standings.hpp"

namespace judge::contest {

Reveal::Reveal(Contest contest, const std::vector<Team>& teams, Standings frozen, const Standings& final_standings)
    : contest_{std::move(contest)}, board_{std::move(frozen)}, unsettled_{board_.rows.size()} {
  for (const Standings::Row& row : final_standings.rows) {
    final_cells_[row.team] = row.cells;
    final_ranks_.push_back(row.rank);
  }
  for (size_t i = 0; i < teams.size(); ++i) order_in_ties_[teams[i].id] = i;
}

std::optional<Reveal::Step> Reveal::next() const {
  if (unsettled_ == 0) return {};
  const Standings::Row& row = board_.rows[unsettled_ - 1];
  Step step{.position = unsettled_ - 1, .team = row.team};
  const auto differing = std::ranges::mismatch(row.cells, final_cells_.at(row.team)).in1;
  if (differing != row.cells.end()) step.problem = static_cast<size_t>(differing - row.cells.begin());
  return step;
}

void Reveal::advance() {
  const std::optional<Step> step = next();
  if (!step) return;
  if (!step->problem) {
    --unsettled_;
    return;
  }
  Standings::Row& row = board_.rows[step->position];
  row.cells[*step->problem] = final_cells_.at(row.team)[*step->problem];
  add_up(contest_, row);
  move_into_place(step->position);
}

// What is frozen came after all that is not, so opening it never lowers a team.
void Reveal::move_into_place(size_t position) {
  const auto comes_before = [&](const Standings::Row& a, const Standings::Row& b) {
    if (ranks_above(contest_.style, a, b)) return true;
    return !ranks_above(contest_.style, b, a) && order_in_ties_.at(a.team) < order_in_ties_.at(b.team);
  };
  const auto row = board_.rows.begin() + static_cast<std::ptrdiff_t>(position);
  std::rotate(std::upper_bound(board_.rows.begin(), row, *row, comes_before), row, row + 1);
}

Standings Reveal::standings() const {
  Standings ranked = board_;
  assign_ranks(ranked);
  // A team that is settled may still tie with one whose cells are frozen.
  for (size_t i = unsettled_; i < ranked.rows.size(); ++i) ranked.rows[i].rank = final_ranks_[i];
  return ranked;
}

}  // namespace judge::contest
