// The bound on a tool's scratch space. It is measured in the same way behind either barrier, so the outcome is the
// same; with namespaces, a tmpfs that is only just larger stands behind it.
#pragma once

#include <sys/types.h>

#include <vector>

#include "sandbox/fd.hpp"
#include "sandbox/request.hpp"

namespace sandbox {

/// What a file of this size counts as: whole pages, and its holes too, since a copy fills them in.
uint64_t room_for_file(uint64_t size);

class ScratchGauge {
 public:
  /// `folder` is where the launcher finds the request's folder. What is in it now does not count.
  ScratchGauge(const Request& request, const Path& folder);

  /// Whether the folder, with the removed files that `processes` still hold, has grown past a bound.
  [[nodiscard]] bool is_exceeded(const std::vector<pid_t>& processes) const;

 private:
  const Request& request_;
  Fd folder_;
  uint64_t most_bytes_, most_entries_;
};

}  // namespace sandbox
