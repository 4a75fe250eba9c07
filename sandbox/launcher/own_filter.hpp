// Installing a system-call filter. Nothing here allocates or throws.
#pragma once

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>
#include <span>

namespace sandbox {

inline constexpr uint32_t kOwnPid = 0x7fff5eed;  ///< Stands for a guest's id in its filter, until that is known.

inline int install_filter(std::span<const sock_filter> filter) noexcept {
  const sock_fprog program{.len = static_cast<uint16_t>(filter.size()),
                           .filter = const_cast<sock_filter*>(filter.data())};
  // Without the flag, older kernels turn off speculative store bypass, and solutions run slower than outside.
  return static_cast<int>(::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program));
}

/// Fills the calling process's id into a copy of a guest's filter, and installs that.
inline int install_for_self(std::span<sock_filter> filter) noexcept {
  const auto self = static_cast<uint32_t>(::getpid());
  for (sock_filter& instruction : filter)
    if (instruction.k == kOwnPid) instruction.k = self;
  return install_filter(filter);
}

}  // namespace sandbox
