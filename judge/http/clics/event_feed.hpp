#pragma once

#include "judge/contest/view.hpp"
#include "judge/http/route.hpp"

namespace judge::http {

/// NDJSON, from the start or from `since_token`. With `stream=false` it ends after what there is now. It also ends
/// after the last update, when the log starts over, and when its viewer is no longer who they were.
Response event_feed(Call& call, const contest::View& view);

}  // namespace judge::http
