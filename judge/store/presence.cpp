#include "judge/store/presence.hpp"

#include "judge/files/hash.hpp"
#include "judge/files/processes.hpp"

namespace judge::store {
namespace {

constexpr RunnerId kProcessIds = 1 << 22;  // The kernel's own bound.

RunnerId new_runner_id() {
  const RunnerId random = std::stoll(random_hex(4), nullptr, 16);
  return (random * kProcessIds) + ::getpid();
}

struct flock byte_at(RunnerId offset) {
  return {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = offset, .l_len = 1};
}

}  // namespace

Presence::Presence(const Path& file) : file_{Fd::open(file, O_RDWR | O_CREAT, 0600)}, id_{new_runner_id()} {
  struct flock lock = byte_at(id_);
  sandbox::check(::fcntl(file_.get(), F_OFD_SETLK, &lock), "cannot lock", file.native());
}

bool Presence::is_alive(RunnerId runner) const {
  if (runner == id_) return true;
  struct flock lock = byte_at(runner);
  if (::fcntl(file_.get(), F_OFD_GETLK, &lock) != 0) return true;  // In doubt, it keeps its jobs.
  return lock.l_type != F_UNLCK;
}

// It takes two calls to say yes, because tools that throttle a process stop it many times a second.
bool Presence::is_suspended(RunnerId runner) {
  const auto state = state_of_process(static_cast<pid_t>(runner % kProcessIds));
  const std::scoped_lock lock{mutex_};
  if (!state || !state->suspended || runner == id_) {
    suspended_at_.erase(runner);
    return false;
  }
  const auto earlier = suspended_at_.find(runner);
  const bool has_not_run = earlier != suspended_at_.end() && earlier->second == state->cpu_ticks;
  suspended_at_[runner] = state->cpu_ticks;
  return has_not_run;
}

}  // namespace judge::store
