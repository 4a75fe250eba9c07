#pragma once

#include "judge/language/judgehost.hpp"
#include "judge/problem/problem.hpp"
#include "judge/store/database.hpp"

namespace judge {

/// Keeps the author's files beside the problem's current revision, which lacks their comments, examples and the sources
/// of plugins, so that it can be exported when its folder is gone. Costs a look at each file unless one has changed.
/// Judging does not need them, so a file that cannot be read or a full disk only leaves them unkept.
void keep_own_files(store::Database& database, Judgehost& judgehost, const Problem& problem, const Revision& revision);

}  // namespace judge
