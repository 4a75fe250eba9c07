#include "sandbox/fork_server/threads.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <ucontext.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "sandbox/fork_server/server.hpp"
#include "sandbox/request.hpp"

namespace sandbox::fork_server {
namespace {

constexpr int kStopSignal = SIGPWR;  // No runtime uses it, and sending it twice does not queue it twice.

/// It lies on the thread's own stack.
struct StoppedThread {
  void* local_storage = __builtin_thread_pointer();
  pid_t* id = nullptr;  ///< Where the C library keeps it.
  ucontext_t context{};
  volatile bool is_restarted = false;
  alignas(16) std::array<char, 8192> first_stack;  ///< For the new thread, until it has switched to `context`.
};

std::array<StoppedThread*, kMaxThreads> stopped_threads;
std::atomic<size_t> places_taken = 0, threads_stopped = 0;

pid_t* address_of_own_id() {
  pid_t* address = nullptr;
  must(::prctl(PR_GET_TID_ADDRESS, &address));
  return address;
}

void wait_for_restart(int /*signal*/) {
  const int error = errno;
  StoppedThread self;
  self.id = address_of_own_id();
  ::getcontext(&self.context);
  if (self.is_restarted) {
    errno = error;
    return;
  }
  const size_t place = places_taken++;
  if (place >= stopped_threads.size()) give_up();
  stopped_threads[place] = &self;
  ++threads_stopped;
  while (true) ::syscall(SYS_ppoll, nullptr, 0, nullptr, nullptr, 0);  // Every signal is blocked.
}

int return_from_handler(void* argument) {
  StoppedThread& self = *static_cast<StoppedThread*>(argument);
  self.is_restarted = true;
  return ::setcontext(&self.context);
}

/// Returns how many there are. `opendir` would allocate.
size_t signal_other_threads() {
  const int folder = ::open("/proc/self/task", O_RDONLY | O_DIRECTORY);
  alignas(dirent64) std::array<char, 8192> entries{};
  const ssize_t size = ::getdents64(folder, entries.data(), entries.size());
  must(size);
  ::close(folder);
  size_t count = 0;
  for (ssize_t at = 0; at < size;) {
    const auto* entry = reinterpret_cast<const dirent64*>(entries.data() + at);
    at += entry->d_reclen;
    const auto thread = static_cast<pid_t>(std::strtol(entry->d_name, nullptr, 10));
    if (thread == 0 || thread == ::gettid()) continue;
    ::tgkill(::getpid(), thread, kStopSignal);
    ++count;
  }
  return count;
}

}  // namespace

void stop_other_threads() {
  struct sigaction stop{};
  stop.sa_handler = wait_for_restart;
  stop.sa_flags = SA_RESTART;
  ::sigfillset(&stop.sa_mask);
  struct sigaction usual{};
  must(::sigaction(kStopSignal, &stop, &usual));
  // A thread that still runs may start another, so the count is read before the list. If one never stops, the launcher
  // gives up on this server.
  while (true) {
    const size_t stopped = threads_stopped;
    if (signal_other_threads() == stopped) break;
    ::usleep(200);
  }
  must(::sigaction(kStopSignal, &usual, nullptr));
}

pid_t fork_as_sibling() {
  constexpr int kFlags = CLONE_PARENT | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD;
  pid_t* id = address_of_own_id();
  // Architectures disagree on which of the last two arguments is the id's address. The other one is not used.
  return static_cast<pid_t>(::syscall(SYS_clone, kFlags, nullptr, nullptr, id, id));
}

void restart_other_threads() {
  constexpr int kFlags = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD | CLONE_SYSVSEM |
                         CLONE_SETTLS | CLONE_PARENT_SETTID | CLONE_CHILD_CLEARTID;
  for (size_t place = 0; place < threads_stopped; ++place) {
    StoppedThread& thread = *stopped_threads[place];
    char* top_of_stack = thread.first_stack.data() + thread.first_stack.size();
    must(::clone(return_from_handler, top_of_stack, kFlags, &thread, thread.id, thread.local_storage, thread.id));
  }
}

}  // namespace sandbox::fork_server
