// The ceremony after a freeze. It goes up the scoreboard from the last place, and opens each team's frozen cells from
// left to right. A team that rises is met again further up.
#pragma once

#include <optional>
#include <vector>

#include "judge/model/contest.hpp"

namespace judge::contest {

class Reveal {
 public:
  struct Step {
    size_t position = 0;            ///< Of the row that is looked at, from 0.
    std::string team;               ///< That row's.
    std::optional<size_t> problem;  ///< The cell that opens. Without one, the team has its final place.
  };

  /// Both standings are of the same teams, which are in `teams` in the order for ties.
  Reveal(Contest contest, const std::vector<Team>& teams, Standings frozen, const Standings& final_standings);

  /// Empty when all is revealed.
  [[nodiscard]] std::optional<Step> next() const;
  /// Takes that step, if there is one.
  void advance();
  [[nodiscard]] Standings standings() const;

 private:
  void move_into_place(size_t position);

  Contest contest_;
  Standings board_;
  std::map<std::string, std::vector<Standings::Cell>> final_cells_;
  std::vector<int64_t> final_ranks_;
  std::map<std::string, size_t> order_in_ties_;
  size_t unsettled_;  ///< How many rows from the top.
};

}  // namespace judge::contest
