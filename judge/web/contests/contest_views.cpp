#include "judge/web/contests/contest_views.hpp"

#include <fmt/format.h>

#include "judge/contest/rules.hpp"
#include "judge/service/contests/reading.hpp"
#include "judge/web/site_views.hpp"
#include "judge/web/views.hpp"

namespace judge::web {
namespace {

std::string tries_text(const Standings::Cell& cell) {
  if (cell.pending > 0) return fmt::format("{} + {}", cell.judged, cell.pending);
  if (cell.judged == 0) return "";
  return cell.judged == 1 ? "1 try" : fmt::format("{} tries", cell.judged);
}

Object times_view(const Contest& contest, ContestPhase phase, const PageCall& call) {
  const Time next = phase == ContestPhase::Upcoming ? contest.start : contest.end();
  return {{"starts", time_view(contest.start, call.zone)},
          {"ends", time_view(contest.end(), call.zone)},
          {"countdown", phase == ContestPhase::Ended ? Value{} : Value{(next - call.course.clock()).count()}},
          {"countdown_to", phase == ContestPhase::Upcoming ? "to the start" : "left"}};
}

}  // namespace

std::string contest_link(const std::string& contest, const Strings& rest) {
  Strings path{"contests", contest};
  append(path, rest);
  return target_of(path);
}

contest::View view_for(const PageCall& call) { return view_contest(call.course, call.viewer, call.captured.at(0)); }

std::string phase_text(const Contest& contest, ContestPhase phase, bool is_frozen) {
  if (phase == ContestPhase::Upcoming) return "Not started";
  const std::string text = phase == ContestPhase::Running ? "Running" : "Ended";
  if (is_frozen) return text + ", and frozen";
  return contest.finalized_at ? "Final" : text;
}

Object contest_top_view(const PageCall& call, const contest::View& view, const std::string& tab) {
  const Contest& contest = view.contest();
  return with(times_view(contest, view.phase(), call), {{"heading", contest.heading()},
                                                        {"contest", contest.name},
                                                        {"link", contest_link(contest.name)},
                                                        {"phase", phase_text(contest, view.phase(), view.is_frozen())},
                                                        {"jury", view.audience().jury},
                                                        {"has_freeze", contest.freeze > Millis{}},
                                                        {"on_" + tab, true}});
}

List contest_cards(const PageCall& call, const ContestList& list) {
  List cards;
  for (const ShownContest& shown : list.contests)
    cards.push_back(with(times_view(shown.contest, shown.phase, call),
                         {{"heading", shown.contest.heading()},
                          {"link", contest_link(shown.contest.name)},
                          {"phase", phase_text(shown.contest, shown.phase, shown.frozen)}}));
  return cards;
}

Response accounts_page(const PageCall& call, const ShownContest& shown, const Messages& failures) {
  List accounts;
  for (const ContestAccount& account : shown.accounts) {
    const Team* team = shown.team(account.team);
    accounts.push_back(
        {{"owner", team ? team->name : account.name}, {"username", account.username}, {"password", account.password}});
  }
  return call.frame.page(
      "contest-accounts", shown.contest.heading(),
      {{"link", contest_link(shown.contest.name)},
       {"summary", counted(shown.contest.problems.size(), "problem") + " and " + counted(shown.teams.size(), "team")},
       {"failures", texts(failures)},
       {"warnings", texts(shown.warnings)},
       {"has_accounts", !accounts.empty()},
       {"accounts", accounts}});
}

Object cell_view(ContestStyle style, const Standings::Cell& cell) {
  const std::string tries = tries_text(cell);
  if (tries.empty()) return {{"kind", false}};
  if (cell.solved) return {{"kind", cell.first ? "first" : "solved"}, {"main", *cell.minute}, {"tries", tries}};
  if (style == ContestStyle::Icpc)
    return {
        {"kind", cell.pending > 0 ? "pending" : "failed"}, {"main", cell.pending > 0 ? "?" : "−"}, {"tries", tries}};
  const char* when_judged = cell.score > 0 ? "solved" : "failed";
  return {{"kind", cell.pending > 0 ? "pending" : when_judged}, {"main", cell.score}, {"tries", tries}};
}

Object board_head_view(const contest::View& view) {
  const Contest& contest = view.contest();
  List problems;
  for (const contest::ProblemFacts& problem : view.problems())
    problems.push_back({{"label", problem.label}, {"title", problem.title}, {"rgb", problem.rgb}});
  std::string note = phase_text(contest, view.phase(), /*is_frozen=*/false) + ".";
  if (view.is_frozen() && view.audience().jury)
    note += " Others see it frozen. This is the jury's view, with all results.";
  else if (view.is_frozen())
    note += " Frozen: what is handed in during the last " + contest::format_length(contest.freeze) +
            " is shown as pending.";
  return {{"note", note}, {"is_icpc", contest.style == ContestStyle::Icpc}, {"problems", problems}};
}

List board_rows(const contest::View& view, const std::vector<const Standings::Row*>& rows) {
  std::map<std::string_view, const Team*> teams;
  std::map<std::string, std::string> organizations;
  for (const Team& team : view.teams()) teams[team.id] = &team;
  for (const Organization& organization : view.organizations()) organizations[organization.id] = organization.name;

  const ContestStyle style = view.contest().style;
  const bool is_icpc = style == ContestStyle::Icpc;
  List views;
  views.reserve(rows.size());
  for (const Standings::Row* row : rows) {
    const Team& team = *teams.at(row->team);
    List cells;
    cells.reserve(row->cells.size());
    for (const Standings::Cell& cell : row->cells) cells.push_back(cell_view(style, cell));
    const std::string total = is_icpc ? std::to_string(row->solved) : format_score(row->score);
    views.push_back(
        {{"team", team.id},
         {"name", team.name},
         {"organization", organizations[team.organization]},
         {"groups", join(team.groups, " ")},
         {"tie", is_icpc ? fmt::format("{} {} {}", total, row->penalty, row->last_minute.value_or(0)) : total},
         {"total", total},
         {"penalty", is_icpc ? Value{row->penalty} : Value{}},
         {"cells", std::move(cells)}});
  }
  return views;
}

}  // namespace judge::web
