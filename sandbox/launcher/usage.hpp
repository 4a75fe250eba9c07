// Readings from /proc. A process may end at any moment, and then reads as nothing.
#pragma once

#include <sys/types.h>

#include <ctime>
#include <vector>

#include "sandbox/request.hpp"

namespace sandbox {

struct Usage {
  Micros cpu{};
  uint64_t memory = 0;  ///< Resident and swapped pages, and page tables.
  uint64_t threads = 0;
  bool busy = false;  ///< Running, or waiting for a core or the disk.

  Usage& operator+=(const Usage& more) {
    cpu += more.cpu;
    memory += more.memory;
    threads += more.threads;
    busy |= more.busy;
    return *this;
  }
};

Usage usage_of_process(pid_t pid);
/// A process with its descendants, and the time of those that it has reaped.
Usage usage_of_tree(pid_t pid);

std::vector<pid_t> children_of(pid_t pid);

/// The longest that one of its threads or descendants has been ready to run without a core.
Micros time_starved(pid_t pid);

Micros read_clock(clockid_t clock) noexcept;

}  // namespace sandbox
