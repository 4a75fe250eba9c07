// A contest's scoreboard, and the reveal after its freeze.
#include <fmt/format.h>

#include "judge/contest/reveal.hpp"
#include "judge/service/contests/reading.hpp"
#include "judge/web/contests/boards.hpp"
#include "judge/web/contests/contest_views.hpp"
#include "judge/web/views.hpp"

namespace judge::web {
namespace {

/// The table is HTML already, and too large to pass through the template at every visit.
Response with_table(Response page, const std::string& table) {
  constexpr std::string_view kPlace = "<!-- table -->";
  page.body.replace(page.body.find(kPlace), kPlace.size(), table);
  return page;
}

/// With `?public`, staff get what all get, as for a screen in the hall.
contest::View board_view_for(const PageCall& call) {
  const contest::View view = view_for(call);
  return call.request.query.contains("public") ? view.for_the_public() : view;
}

Response get_board(PageCall& call) {
  const contest::View own = view_for(call);
  const contest::View view = board_view_for(call);
  const std::shared_ptr<const Board> board = call.boards.board_for(call.course, view);
  const std::string group = call.asked("group");
  const Fields as_public = own.audience().jury && !view.audience().jury ? Fields{{"public", "1"}} : Fields{};
  List groups;
  for (const TeamGroup& one : view.groups())
    groups.push_back({{"value", one.id}, {"label", one.name}, {"selected", one.id == group}});
  const Response page =
      call.frame.page("board", view.contest().heading(),
                      with(contest_top_view(call, own, "board"),
                           {{"events", target_of({"contests", view.contest().name, "scoreboard", "events"}, as_public)},
                            {"version", board->version()},
                            {"as_public", !as_public.empty()},
                            {"own_team", view.audience().team},
                            {"group", group},
                            {"has_groups", groups.size() > 1},
                            {"groups", groups}}));
  return with_table(page, board->html(group));
}

Response get_board_events(PageCall& call) {
  const std::string resumed = call.request.header("last-event-id");
  return call.boards.stream(call, board_view_for(call), resumed.empty() ? call.asked("since") : resumed);
}

/// What a step has done, in words.
std::string outcome_of_step(const contest::Reveal::Step& step, const Standings& after) {
  const Standings::Row& row = *std::ranges::find(after.rows, step.team, &Standings::Row::team);
  if (!step.problem) return fmt::format("Place {}: {}", row.rank, row.name);
  const Standings::Cell& cell = row.cells.at(*step.problem);
  const std::string& label = after.problems.at(*step.problem).label;
  if (after.style == ContestStyle::Ioi)
    return fmt::format("{} has {} for {}, and is at place {}", row.name, format_score(cell.score), label, row.rank);
  if (!cell.solved) return fmt::format("{} has not solved {}", row.name, label);
  return fmt::format("{} has solved {}{}, and is at place {}", row.name, label, cell.first ? " first" : "", row.rank);
}

/// As many as fit a projector, with the one that is looked at near the bottom.
std::string rows_around(const PageCall& call, const contest::View& view, const Standings& standings,
                        const std::optional<contest::Reveal::Step>& next) {
  constexpr size_t kAbove = 9;
  constexpr size_t kRows = 12;
  const size_t focus = next ? next->position : 0;
  const size_t end = std::min(standings.rows.size(), focus - std::min(focus, kAbove) + kRows);
  std::vector<const Standings::Row*> rows;
  for (size_t i = end - std::min(end, kRows); i < end; ++i) rows.push_back(&standings.rows[i]);
  List views = board_rows(view, rows);
  for (size_t i = 0; next && i < rows.size(); ++i) {
    if (rows[i]->team != next->team) continue;
    views[i]["focus"] = true;
    if (next->problem) std::get<List>(views[i]["cells"].held).at(*next->problem)["is_next"] = true;
  }
  const Strings lines = rendered_rows(call.frame.templates, views);
  std::string html;
  for (size_t i = 0; i < rows.size(); ++i) html += with_rank(lines.at(i), rows[i]->rank);
  return html;
}

Response get_reveal(PageCall& call) {
  const contest::View view = view_for(call);
  const Contest& contest = view.contest();
  if (view.phase() != ContestPhase::Ended)
    throw InputError{"the reveal opens once " + contest.name + " has ended", Refusal::Conflict};

  contest::Reveal reveal{contest, view.teams(), view.frozen_standings(), view.standings()};
  const std::optional<int64_t> place = parse_integer(call.asked("place"));
  const int64_t wanted = place ? INT64_MAX : parse_integer(call.asked("step")).value_or(0);
  int64_t taken = 0;
  std::optional<contest::Reveal::Step> last;
  for (; taken < wanted && reveal.next() && std::cmp_greater_equal(reveal.next()->position, place.value_or(0));
       ++taken) {
    last = reveal.next();
    reveal.advance();
  }
  const Standings standings = reveal.standings();
  const bool is_done = !reveal.next();
  Object head = board_head_view(view);
  std::string note = last ? outcome_of_step(*last, standings) + "." : "The scoreboard as it was frozen.";
  if (const auto next = reveal.next()) note += " Next: " + standings.rows.at(next->position).name + ".";
  head["note"] = note;
  const Response page =
      call.frame.page("reveal", contest.heading(),
                      {{"link", contest_link(contest.name)},
                       {"head", head},
                       {"previous", taken > 0 ? Value{taken - 1} : Value{}},
                       {"next", is_done ? Value{} : Value{taken + 1}},
                       {"may_thaw", is_done && view.is_frozen() && may(call.viewer, Action::SetWork)}});
  return with_table(page, rows_around(call, view, standings, reveal.next()));
}

}  // namespace

PageRoutes board_pages() {
  return {{"GET", "/contests/{name}/scoreboard", Action::Visit, get_board},
          {"GET", "/contests/{name}/scoreboard/events", Action::Visit, get_board_events},
          {"GET", "/contests/{name}/reveal", Action::ReadSecrets, get_reveal}};
}

}  // namespace judge::web
