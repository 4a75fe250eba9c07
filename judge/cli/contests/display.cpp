#include "judge/cli/contests/display.hpp"

#include <fmt/format.h>

#include "judge/contest/rules.hpp"
#include "judge/files/csv.hpp"

namespace judge::cli {
namespace {

/// `2/41` is solved in two tries, in minute 41. `3/-` is not solved, and `3+1?` has one more pending.
Span standings_cell(ContestStyle style, const Standings::Cell& cell) {
  if (cell.judged + cell.pending == 0) return "";
  const std::string pending = cell.pending > 0 ? fmt::format("+{}?", cell.pending) : "";
  const Style when_judged = cell.minute ? Style::Good : Style::Bad;
  const Style look = cell.pending > 0 ? Style::Warning : when_judged;
  if (style == ContestStyle::Ioi) return {format_score(cell.score) + pending, look};
  if (cell.solved) return {fmt::format("{}{}/{}{}", cell.judged, pending, *cell.minute, cell.first ? "*" : ""), look};
  return {fmt::format("{}{}", cell.judged, pending.empty() ? "/-" : pending), look};
}

void print_teams(const Terminal& out, const std::vector<Team>& teams) {
  std::vector<Spans> rows{headings({"team", "name", "members", ""})};
  for (const Team& team : teams) {
    const std::string when_allowed = team.hidden ? "hidden" : "";
    rows.push_back({team.id,
                    team.name,
                    join(team.members, ", "),
                    {team.disqualified ? "disqualified" : when_allowed, Style::Warning}});
  }
  out.table(rows, "l");
}

}  // namespace

std::string phase_words(const ShownContest& shown) {
  return name_of(shown.phase) + (shown.frozen ? ", frozen" : "") + (shown.contest.finalized_at ? ", final" : "");
}

void print_contest(Context& context, const ShownContest& shown) {
  const Contest& contest = shown.contest;
  const Terminal& out = context.out;
  const bool is_icpc = contest.style == ContestStyle::Icpc;
  const std::string penalty =
      fmt::format("ICPC, with {} minutes for each rejection{}", contest.penalty,
                  contest.compile_penalty ? ", compilation errors too" : " but a compilation error");
  out.line({{contest.heading(), Style::Bold}, " (" + phase_words(shown) + ")"});
  std::vector<Spans> rows{{"start", format_local_time(contest.start, context.zone())},
                          {"duration", contest::format_length(contest.duration)},
                          {"freeze", contest::format_length(contest.freeze)},
                          {"rules", is_icpc ? penalty : "IOI, with the best of each subtask"},
                          {"languages", contest.languages.empty() ? "all" : join(contest.languages, ", ")},
                          {"scoreboard", contest.is_public ? "public" : "for teams and staff"},
                          {"practice", contest.practice ? "after the end" : "none"}};
  for (const Contest::Problem& problem : contest.problems) rows.push_back({"problem " + problem.label, problem.id});
  out.table(rows, "l");
  if (shown.teams.empty()) return;
  out.line();
  print_teams(out, shown.teams);
}

Exit report_on_contest(const Context& context, const ShownContest& shown, const std::string& news) {
  context.warn(shown.warnings);
  if (context.printed_as_json(shown)) return Exit::Done;
  context.out.line({news});
  if (shown.accounts.empty()) return Exit::Done;
  context.out.line({"These passwords cannot be shown again:"});
  std::vector<Spans> rows{headings({"username", "password", "for"})};
  for (const ContestAccount& account : shown.accounts) {
    const Team* team = shown.team(account.team);
    rows.push_back({account.username, {account.password, Style::Bold}, team ? team->name : account.name});
  }
  context.out.table(rows, "l");
  return Exit::Done;
}

void print_standings(const Terminal& out, const Standings& standings) {
  const bool is_icpc = standings.style == ContestStyle::Icpc;
  std::vector<Spans> rows{is_icpc ? headings({"rank", "team", "solved", "penalty"})
                                  : headings({"rank", "team", "score"})};
  for (const Contest::Problem& problem : standings.problems) append(rows.front(), headings({problem.label.c_str()}));
  for (const Standings::Row& row : standings.rows) {
    Spans& cells = rows.emplace_back(Spans{std::to_string(row.rank), row.name});
    if (is_icpc)
      append(cells, {std::to_string(row.solved), std::to_string(row.penalty)});
    else
      cells.emplace_back(format_score(row.score));
    for (const Standings::Cell& cell : row.cells) cells.push_back(standings_cell(standings.style, cell));
  }
  out.table(rows, "rlr");
  if (standings.frozen) out.line({{"The scoreboard is frozen.", Style::Warning}});
}

std::string standings_csv(const Standings& standings) {
  const bool is_icpc = standings.style == ContestStyle::Icpc;
  Strings head{"rank", "team", "name"};
  append(head, is_icpc ? Strings{"solved", "penalty"} : Strings{"score"});
  for (const Contest::Problem& problem : standings.problems)
    append(head, {problem.label + " tries", problem.label + (is_icpc ? " minute" : " score")});
  std::string text = csv_line(head);
  for (const Standings::Row& row : standings.rows) {
    Strings cells{std::to_string(row.rank), row.team, row.name};
    append(cells, is_icpc ? Strings{std::to_string(row.solved), std::to_string(row.penalty)}
                          : Strings{format_score(row.score)});
    for (const Standings::Cell& cell : row.cells) {
      const std::string minute = cell.solved ? std::to_string(*cell.minute) : "";
      append(cells, {std::to_string(cell.judged + cell.pending), is_icpc ? minute : format_score(cell.score)});
    }
    text += csv_line(cells);
  }
  return text;
}

}  // namespace judge::cli
