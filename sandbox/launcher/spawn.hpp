#pragma once

#include <sys/types.h>

#include <array>

#include "sandbox/launcher/filter.hpp"
#include "sandbox/launcher/view.hpp"

namespace sandbox {

struct Spawned {
  pid_t pid = 0;  ///< Also the id of its session and process group, which it cannot leave.
  Fd ended;       ///< Becomes readable when all of its threads have ended.
  /// To be added to its CPU time: less what the launcher spent in it before the exec, or plus a fork server's start.
  Micros cpu_correction{};
};

struct Connections {
  std::array<int, 3> streams;  ///< Its descriptors 0 to 2.
  bool paired = false;
  int fork_socket = -1;  ///< With one, it is started as a fork server.
};

/// Starts a guest behind the barriers. Returns once the exec has happened.
Spawned spawn(const Request& request, const View& view, const Filters& filters, const Connections& connections);

}  // namespace sandbox
