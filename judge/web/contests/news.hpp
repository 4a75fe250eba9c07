// Tells a page that something has happened in a contest, so that it can fetch that.
#pragma once

#include "judge/contest/view.hpp"
#include "judge/web/page_call.hpp"

namespace judge::web {

/// For site-start.html: the contest that the viewer's pages listen to, if any.
Value news_view(const Viewer& viewer);
Value news_view(const std::string& contest);

/// Server-sent events, one at once and one after each change. Each has only the id of the viewer's last message, so the
/// stream need not ask again who its viewer is.
Response news_stream(const PageCall& call, const contest::View& view);

}  // namespace judge::web
