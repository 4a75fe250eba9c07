// The namespace barrier's file system: an empty, read-only root that holds only what a request names, at the same paths
// as on the host.
#pragma once

#include <array>

#include "sandbox/fd.hpp"
#include "sandbox/request.hpp"

namespace sandbox {

inline constexpr std::array kDevices{"/dev/null", "/dev/random", "/dev/urandom"};

struct Root {
  Fd mounts;  ///< The mount namespace, for `setns`.
  Fd folder;  ///< The guest's folder as seen inside. With scratch space, it is a bounded copy in memory.
};

/// `mount_point` is an empty folder to build it on. The caller's own mounts stay as they are.
Root build_root(const Request& request, const Path& mount_point);

}  // namespace sandbox
