#pragma once

#include "judge/feedback/counterexample_search.hpp"

namespace judge {

/// The revision must have a generator and a reference.
SearchResult search_with_generator(Judgehost& judgehost, const Revision& revision, const Solution& solution,
                                   const SearchOptions& options, const std::stop_token& stop);

}  // namespace judge
