#pragma once

#include <list>
#include <vector>

#include "sandbox/launcher/guest.hpp"

namespace sandbox {

/// Holds one guest or a pair to their limits until all have ended. Any event on `owner`, a message or a hang-up, ends
/// them.
std::vector<Report> watch(std::list<Guest>& guests, int owner);

}  // namespace sandbox
