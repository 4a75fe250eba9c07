#pragma once

#include <judge/plugin.hpp>
#include <string>

namespace false_coin {

/// A consistent log: up to 4 coins and 2 weighings at size 1, and exactly 1000 and 100 at size 100.
std::string generate(judge::plugin::Random& random, int size);

}  // namespace false_coin
