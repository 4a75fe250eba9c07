// Values that several pages of a contest share.
#pragma once

#include "judge/contest/view.hpp"
#include "judge/web/page_call.hpp"

namespace judge::web {

std::string contest_link(const std::string& contest, const Strings& rest = {});
/// That which the address names.
contest::View view_for(const PageCall& call);

/// "running", "ended, and frozen" and the like.
std::string phase_text(const Contest& contest, ContestPhase phase, bool is_frozen);
/// For site-contest-top.html. `tab` is the page's name.
Object contest_top_view(const PageCall& call, const contest::View& view, const std::string& tab);
/// For site-contest-cards.html.
List contest_cards(const PageCall& call, const ContestList& list);

/// What has just been done to a contest, with the passwords that were made.
Response accounts_page(const PageCall& call, const ShownContest& shown, const Messages& failures = {});

/// For site-board-cell.html.
Object cell_view(ContestStyle style, const Standings::Cell& cell);
/// For site-board-head.html.
Object board_head_view(const contest::View& view);
/// For site-board-rows.html, without their ranks.
List board_rows(const contest::View& view, const std::vector<const Standings::Row*>& rows);

}  // namespace judge::web
