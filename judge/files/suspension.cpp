#include "judge/files/suspension.hpp"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <thread>

namespace judge {
namespace {

/// Stands in place of the count of guards while the process is being stopped, so that no thread can take a new one.
constexpr int kSuspending = -1;

// A signal handler can reach nothing but globals.
std::atomic<int> suspension_guards = 0;
std::atomic<bool> suspension_wanted = false;

/// Stops the process as SIGTSTP does without a handler, and returns when it is continued.
void suspend_now() {
  struct sigaction plain{};
  struct sigaction own{};
  plain.sa_handler = SIG_DFL;
  ::sigaction(SIGTSTP, &plain, &own);
  std::raise(SIGTSTP);
  ::sigaction(SIGTSTP, &own, nullptr);
}

void suspend_unless_guarded() {
  if (!suspension_wanted) return;
  int no_guards = 0;
  if (!suspension_guards.compare_exchange_strong(no_guards, kSuspending)) return;
  const bool is_still_wanted = suspension_wanted.exchange(false);  // Another thread may have done it meanwhile.
  if (is_still_wanted) suspend_now();
  suspension_guards = 0;
}

void on_suspension_signal(int) {
  const int interrupted_error = errno;
  suspension_wanted = true;
  suspend_unless_guarded();
  errno = interrupted_error;
}

}  // namespace

void handle_suspension() {
  struct sigaction action{};
  ::sigaction(SIGTSTP, nullptr, &action);
  if (action.sa_handler == SIG_IGN) return;
  action = {};
  action.sa_handler = on_suspension_signal;
  action.sa_flags = SA_RESTART | SA_NODEFER;  // The handler raises it again.
  ::sigaction(SIGTSTP, &action, nullptr);
}

SuspensionGuard::SuspensionGuard() noexcept {
  while (true) {
    int count = suspension_guards;
    if (count != kSuspending && suspension_guards.compare_exchange_strong(count, count + 1)) return;
    std::this_thread::yield();
  }
}

SuspensionGuard::~SuspensionGuard() {
  --suspension_guards;
  suspend_unless_guarded();
}

}  // namespace judge
