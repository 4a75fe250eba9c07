#include "sandbox/fork_server/threads.hpp"

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <ucontext.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdlib>

#include "sandbox/fork_server/server.hpp"
#include "sandbox/request.hpp"

namespace sandbox::fork_server {
namespace {

constexpr int kStopSignal = SIGPWR;  // No runtime uses it, and sending it twice does not queue it twice.

/// In the C library's record of a thread. Older libraries have one word for both.
struct ThreadWords {
  pid_t* id = nullptr;
  pid_t* cleared_at_exit = nullptr;
};

/// It lies on the thread's own stack.
struct StoppedThread {
  void* local_storage = __builtin_thread_pointer();
  ThreadWords words;
  ucontext_t context{};
  volatile bool is_restarted = false;
  alignas(16) std::array<char, 8192> first_stack;  ///< For the new thread, until it has switched to `context`.
};

std::array<StoppedThread*, kMaxThreads> stopped_threads;
std::atomic<size_t> places_taken = 0, threads_stopped = 0;

size_t offset_of_id = 0;

/// The library publishes the layout of its record for debuggers: a field's width, count and offset.
void find_offset_of_id() {
  const auto* field = static_cast<const uint32_t*>(::dlsym(RTLD_DEFAULT, "_thread_db_pthread_tid"));
  if (!field) give_up();
  offset_of_id = field[2];
}

ThreadWords own_words() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a `pthread_t` is the record's address
  ThreadWords words{.id = reinterpret_cast<pid_t*>(::pthread_self() + offset_of_id)};
  if (*words.id != ::gettid()) give_up();
  must(::prctl(PR_GET_TID_ADDRESS, &words.cleared_at_exit));
  return words;
}

void wait_for_restart(int /*signal*/) {
  const int error = errno;
  StoppedThread self;
  self.words = own_words();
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
  find_offset_of_id();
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
  const ThreadWords words = own_words();
  const auto copy =
      static_cast<pid_t>(::syscall(SYS_clone, CLONE_PARENT | SIGCHLD, nullptr, nullptr, nullptr, nullptr));
  if (copy == 0) *words.id = static_cast<pid_t>(::syscall(SYS_set_tid_address, words.cleared_at_exit));
  return copy;
}

void restart_other_threads() {
  constexpr int kFlags = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD | CLONE_SYSVSEM |
                         CLONE_SETTLS | CLONE_PARENT_SETTID | CLONE_CHILD_CLEARTID;
  for (size_t place = 0; place < threads_stopped; ++place) {
    StoppedThread& thread = *stopped_threads[place];
    char* top_of_stack = thread.first_stack.data() + thread.first_stack.size();
    must(::clone(return_from_handler, top_of_stack, kFlags, &thread, thread.words.id, thread.local_storage,
                 thread.words.cleared_at_exit));
  }
}

}  // namespace sandbox::fork_server
