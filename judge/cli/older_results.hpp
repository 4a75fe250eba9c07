// An older daemon has no route for a class's results, and perhaps none for the course's settings.
#pragma once

#include "judge/classroom/sheets/class_results.hpp"
#include "judge/http/remote.hpp"

namespace judge::cli {

/// Puts them together from the routes that it has. Each answer is in memory whole, and they may be of different states
/// of the course. The request names a batch or assignments.
ClassResults results_from_older_routes(http::Remote& remote, const ResultsRequest& request);

/// The defaults, if the daemon has no settings.
Settings settings_of(http::Remote& remote);

}  // namespace judge::cli
