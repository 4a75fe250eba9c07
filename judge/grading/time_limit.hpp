#pragma once

#include "judge/language/judgehost.hpp"
#include "judge/problem/problem.hpp"

namespace judge {

/// Sets the time limit of a revision whose problem states none, from the slowest test of the examples that must be in
/// time. It is measured once: a `previous` revision with the same tests keeps its limit, and so does the cache.
void infer_time_limit(Judgehost& judgehost, const Problem& problem, Revision& revision, const Revision* previous,
                      const std::stop_token& stop);

}  // namespace judge
