#pragma once

#include <unistd.h>

namespace sandbox::fork_server {

/// Makes copies of this process on order. Returns only in those, once they are confined.
void serve();

/// Ends a server or a copy that cannot go on. The program is then run in the plain way.
[[noreturn]] inline void give_up() { ::_exit(126); }

inline void must(long result) {
  if (result < 0) give_up();
}

}  // namespace sandbox::fork_server
