// A fork copies only the thread that calls it, and a Java machine needs all of its own. So the server stops each of the
// others for good, in a signal handler. A copy has their stacks, with the registers that the kernel saved there, and
// starts a new thread on each that returns from the handler.
#pragma once

#include <sys/types.h>

namespace sandbox::fork_server {

void stop_other_threads();

/// The copy is a child of this process's parent. Unlike `fork`, this leaves the C library's record of the threads be.
pid_t fork_as_sibling();

void restart_other_threads();

}  // namespace sandbox::fork_server
