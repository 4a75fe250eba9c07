// The system-call filter, in two layers. Installing a large filter costs more than a whole run, so the launcher
// installs the allow-list once, on itself, with what it needs for its own work included. Each guest adds a short
// filter that takes those extras away again, with whatever else it may not do. A refused call returns an error.
#pragma once

#include <linux/filter.h>
#include <sys/types.h>

#include <cstdint>
#include <map>
#include <vector>

#include "sandbox/request.hpp"

namespace sandbox {

using Bpf = std::vector<sock_filter>;

class Filters {
 public:
  explicit Filters(Barriers barriers);

  void install_shared() const;
  [[nodiscard]] const Bpf& of(Permissions permissions) const { return by_permissions_.at(permissions); }
  /// Leaves a fork server what it needs to make copies, and them what they need to confine themselves.
  [[nodiscard]] const Bpf& of_fork_server() const { return fork_server_; }
  /// A solution's, with no `execve` at all. The copy installs it, and so could read a password in it.
  [[nodiscard]] const Bpf& of_copy() const { return copy_; }

  /// The filter of a guest without processes admits `execve` only with this as a fourth argument. The launcher knows it
  /// and the guest does not, so there is exactly one exec. Another, from a second thread, would shed the parent-death
  /// signal.
  [[nodiscard]] uint64_t exec_password() const { return exec_password_; }

 private:
  uint64_t exec_password_ = 0;
  Bpf shared_, fork_server_, copy_;
  std::map<Permissions, Bpf> by_permissions_;
};

}  // namespace sandbox
