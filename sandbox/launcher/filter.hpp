// The system-call filter, in two layers. Installing a large filter costs more than a whole run, so the launcher
// installs the allow-list once, on itself, with what it needs for its own work included. Each guest adds a short
// filter that takes those extras away again, with whatever else its role may not do. A refused call returns an error.
#pragma once

#include <linux/filter.h>
#include <sys/types.h>

#include <cstdint>
#include <vector>

#include "sandbox/request.hpp"

namespace sandbox {

using Bpf = std::vector<sock_filter>;

class Filters {
 public:
  Filters();

  void install_shared() const;
  [[nodiscard]] const Bpf& of(Role role) const { return role == Role::Solution ? solution_ : tool_; }

  /// A solution's filter admits `execve` only with this as a fourth argument. The launcher knows it and the solution
  /// does not, so there is exactly one exec. Another, from a second thread, would shed the parent-death signal.
  [[nodiscard]] uint64_t exec_password() const { return exec_password_; }

 private:
  uint64_t exec_password_ = 0;
  Bpf shared_, solution_, tool_;
};

/// Fills the calling process's id into a copy of a role's filter and installs it. Does not allocate or throw.
int install_for_self(Bpf& filter) noexcept;

}  // namespace sandbox
