#pragma once

#include <sys/types.h>

#include <array>

#include "sandbox/launcher/filter.hpp"
#include "sandbox/launcher/view.hpp"

namespace sandbox {

struct Spawned {
  pid_t pid = 0;       ///< Also the id of its session and process group, which it cannot leave.
  Fd ended;            ///< Becomes readable when all of its threads have ended.
  Micros setup_cpu{};  ///< Spent before the exec, and so not the guest's.
};

/// Starts a guest behind the barriers, with `streams` as its descriptors 0 to 2. Returns once the exec has happened.
Spawned spawn(const Request& request, const View& view, const Filters& filters, std::array<int, 3> streams,
              bool paired);

}  // namespace sandbox
