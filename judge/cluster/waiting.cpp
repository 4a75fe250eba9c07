#include "judge/cluster/waiting.hpp"

#include <pthread.h>

#include <csignal>
#include <future>
#include <thread>

namespace judge::cluster {
namespace {

/// Nothing else here uses it, and it is ignored by default.
constexpr int kInterruption = SIGURG;

void let_this_thread_be_interrupted() {
  struct sigaction action{};  // Without SA_RESTART.
  action.sa_handler = [](int) {};
  ::sigaction(kInterruption, &action, nullptr);
  sigset_t signals;
  ::sigemptyset(&signals);
  ::sigaddset(&signals, kInterruption);
  ::pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

}  // namespace

Ending call_with_deadline(std::function<void()> call, Millis timeout, const std::stop_token& stop) {
  constexpr Millis kStep{20};
  constexpr int kStepsAfterStop = 25;
  std::packaged_task<void()> task{[owned_call = std::move(call)] {
    let_this_thread_be_interrupted();
    owned_call();
  }};
  std::future<void> done = task.get_future();
  std::jthread thread{std::move(task)};

  const auto deadline = std::chrono::steady_clock::now() + timeout;
  Ending ending = Ending::InTime;
  int steps_after_stop = 0;
  while (done.wait_for(kStep) != std::future_status::ready) {
    if (!stop.stop_requested() && std::chrono::steady_clock::now() < deadline) continue;
    ending = Ending::Interrupted;
    // It is sent at each step, because one that arrives between two system calls has no effect.
    ::pthread_kill(thread.native_handle(), kInterruption);
    if (stop.stop_requested()) ++steps_after_stop;
    if (steps_after_stop > kStepsAfterStop) {
      thread.detach();
      return ending;
    }
  }
  if (ending == Ending::InTime) done.get();  // Throws what the call threw.
  return ending;
}

}  // namespace judge::cluster
