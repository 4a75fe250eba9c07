#pragma once

#include <vector>

#include "judge/model/contest.hpp"

namespace judge::contest {

/// The one place where runs become a ranking. docs/contests.md has the rules.
///
/// Teams that tie keep their order in `teams`. The runs may be in any order. Those outside the contest's time, for
/// other problems, or by teams that are not ranked count for nothing.
Standings standings_of(const Contest& contest, const std::vector<Team>& teams, const std::vector<ContestRun>& runs);

/// Works out a row's totals from its cells.
void add_up(const Contest& contest, Standings::Row& row);
bool ranks_above(ContestStyle style, const Standings::Row& first, const Standings::Row& second);
/// Gives rows that are in order their ranks.
void assign_ranks(Standings& standings);

/// Only the teams of a group, ranked among themselves.
Standings within_group(Standings standings, const std::vector<Team>& teams, const std::string& group);

/// Whether a rejection with this verdict counts as a try.
bool is_penalised(const Contest& contest, Verdict verdict);

/// By the Unicode collation algorithm, as the Contest API orders teams that tie.
void sort_by_name(std::vector<Team>& teams);

}  // namespace judge::contest
