// A fork server is an interpreter that has started up, and waits at the moment when it would first open a file in the
// guest's folder. So it has never seen the program or an input. Each run is then a copy of it, which confines itself as
// any guest is confined, and goes on from that moment. A preloaded library does all of that: hooks.cpp finds the
// moment, and server.cpp makes the copies.
//
// It talks to its launcher over a SOCK_SEQPACKET socket:
//
//   server   -> pid_t       0, once it is ready
//   launcher -> ForkOrder   with the guest's three streams, and a Landlock ruleset if that barrier is in force
//   copy     -> pid_t       its own, before it does anything else. It is a child of the launcher
//
// A server that cannot do its part exits.
#pragma once

#include <linux/filter.h>

#include <array>
#include <cstddef>

namespace sandbox {

inline constexpr const char* kForkLibrary = "fork-server.so";
/// In the server's environment, until the library takes it out: `Request::fork_imports`, with blanks between them.
inline constexpr const char* kForkImportsVariable = "FORK_SERVER_IMPORTS";

/// The last descriptor that a guest can have, so that those which the interpreter opens have their usual numbers.
inline constexpr int kForkSocket = 63;

inline constexpr size_t kMostForkDescriptors = 4;

struct ForkOrder {
  std::array<sock_filter, 256> filter{};
  size_t filter_size = 0;
  bool sees_all_of_proc = false;
};

}  // namespace sandbox
