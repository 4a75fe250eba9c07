#pragma once

#include <judge/plugin.hpp>

namespace tic_tac_toe {

/// Offers fewer boards, and once only a few are left, boards with fewer marks.
void shrink(judge::plugin::Reader& in, judge::plugin::Candidates& smaller);

}  // namespace tic_tac_toe
