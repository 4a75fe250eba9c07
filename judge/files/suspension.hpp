// Ctrl-Z stops a process with every lock that it holds, for as long as its user likes. So it is put off until the
// process holds none that others wait for. Nothing can put off SIGSTOP.
#pragma once

namespace judge {

/// Installs the handler of SIGTSTP that waits for the guards below, unless the signal is being ignored.
void handle_suspension();

/// While any thread has one, SIGTSTP is put off. The process then stops when the last one is destroyed.
class SuspensionGuard {
 public:
  SuspensionGuard() noexcept;
  SuspensionGuard(const SuspensionGuard&) = delete;
  SuspensionGuard& operator=(const SuspensionGuard&) = delete;
  ~SuspensionGuard();
};

}  // namespace judge
