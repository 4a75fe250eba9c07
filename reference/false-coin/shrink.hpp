#pragma once

#include <judge/plugin.hpp>

namespace false_coin {

/// Offers valid, smaller logs: short ones that leave as many suspects, then fewer weighings or coins, then emptier
/// pans.
void shrink(judge::plugin::Reader& in, judge::plugin::Candidates& smaller);

}  // namespace false_coin
