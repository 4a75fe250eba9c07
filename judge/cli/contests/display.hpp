#pragma once

#include "judge/cli/context.hpp"
#include "judge/model/contest.hpp"

namespace judge::cli {

/// "running, frozen".
std::string phase_words(const ShownContest& shown);
void print_contest(Context& context, const ShownContest& shown);
/// After a change: its warnings, and then the JSON, or else the news and the passwords that were made.
Exit report_on_contest(const Context& context, const ShownContest& shown, const std::string& news);

void print_standings(const Terminal& out, const Standings& standings);
std::string standings_csv(const Standings& standings);

}  // namespace judge::cli
