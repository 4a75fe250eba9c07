#pragma once

#include "judge/feedback/counterexample_search.hpp"

namespace judge {

/// With inputs that are made from the revision's `input_format`, or else from the format that its tests show.
SearchResult search_by_format(Judgehost& judgehost, const Revision& revision, const Solution& solution,
                              const SearchOptions& options, const std::stop_token& stop);

}  // namespace judge
