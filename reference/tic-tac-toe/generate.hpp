#pragma once

#include <judge/plugin.hpp>
#include <string>

namespace tic_tac_toe {

/// A mix of legal and nearly legal boards, one at size 1 and thousands near 100. Size 100 is every board, shuffled.
std::string generate(judge::plugin::Random& random, int size);

}  // namespace tic_tac_toe
