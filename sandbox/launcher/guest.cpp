#include "sandbox/launcher/guest.hpp"

#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "sandbox/launcher/results.hpp"
#include "sandbox/streams.hpp"

namespace sandbox {
namespace {

Micros to_micros(const timeval& time) { return Micros{(time.tv_sec * 1'000'000) + time.tv_usec}; }

}  // namespace

Guest::Guest(const Request& request, std::shared_ptr<const View> view, const Filters& filters, Fd input, Fd output,
             bool paired)
    : request_{request}, view_{std::move(view)}, input_{std::move(input)}, output_{std::move(output)} {
  Pipe errors = Pipe::make();
  check(::fcntl(errors.reader.get(), F_SETFL, O_NONBLOCK), "cannot set up standard error");
  errors_ = std::move(errors.reader);
  // On a busy host, the guest may be far along before the launcher runs again.
  started_ = read_clock(CLOCK_MONOTONIC);
  process_ = spawn(request_, *view_, filters, {input_.get(), output_.get(), errors.writer.get()}, paired);
  // The Landlock rule for /proc/self holds only while the kernel keeps that very inode.
  if (!view_->root) proc_folder_ = Fd{::open(("/proc/" + std::to_string(process_.pid)).c_str(), O_PATH | O_CLOEXEC)};
}

Guest::~Guest() {
  if (running()) reap();
}

Usage Guest::usage(const Guest& partner) const {
  if (request_.role == Role::Solution) return usage_of_process(process_.pid);
  // A tool's orphans are the launcher's children.
  Usage total;
  for (const pid_t child : children_of(::getpid()))
    if (child == process_.pid || child != partner.process_.pid) total += usage_of_tree(child);
  return total;
}

uint64_t Guest::output_size() const {
  if (request_.writable_file.empty()) return size_of(output_);
  std::error_code gone;  // A tool with scratch space can remove it.
  const uint64_t size = std::filesystem::file_size(Path{request_.folder} / request_.writable_file, gone);
  return std::max(size_of(output_), gone ? 0 : size);
}

void Guest::enforce_limits(const Guest& partner) {
  const Limits& limits = request_.limits;
  const Usage now = usage(partner);
  const Micros wall = read_clock(CLOCK_MONOTONIC) - started_;
  report_.peak_memory = std::max(report_.peak_memory, now.memory);
  if (now.busy || now.cpu - process_.setup_cpu > report_.cpu) last_busy_ = wall;
  report_.cpu = std::max(report_.cpu, now.cpu - process_.setup_cpu);

  const auto starved = [&] {
    return time_starved(process_.pid) +
           (&partner != this && partner.running() ? time_starved(partner.process_.pid) : Micros{});
  };
  if (now.memory > limits.memory)
    kill(Kill::Memory);
  else if (output_size() > limits.file_size)
    kill(Kill::Output);
  else if (report_.cpu > limits.cpu)
    kill(Kill::Cpu);
  else if (now.threads > kMaxThreads)
    kill(Kill::Threads);
  else if (wall > limits.wall && (wall - starved() > limits.wall || wall > kStarvedWallFactor * limits.wall))
    kill(Kill::Wall);
}

bool Guest::is_idle() const {
  return read_clock(CLOCK_MONOTONIC) - started_ - last_busy_ > std::chrono::milliseconds{250};
}

void Guest::kill(Kill reason) {
  if (!running() || report_.killed != Kill::None) return;
  report_.killed = reason;
  ::kill(-process_.pid, SIGKILL);
}

bool Guest::read_errors() {
  constexpr size_t kHalf = kErrorsKept / 2;
  static std::array<char, 1 << 16> buffer;
  const ssize_t size = errors_ ? ::read(errors_.get(), buffer.data(), buffer.size()) : 0;
  if (size == 0) errors_ = Fd{};
  if (size <= 0) return false;

  std::string_view text{buffer.data(), static_cast<size_t>(size)};
  const size_t room = std::min(text.size(), kHalf - report_.errors.size());
  report_.errors += text.substr(0, room);
  text.remove_prefix(room);
  errors_cut_ |= last_errors_.size() + text.size() > kHalf;
  last_errors_ += text.substr(text.size() - std::min(text.size(), kHalf));
  last_errors_.erase(0, last_errors_.size() - std::min(last_errors_.size(), kHalf));
  return true;
}

void Guest::discard_input() {
  static std::array<char, 1 << 16> buffer;
  const ssize_t size = ::read(input_.get(), buffer.data(), buffer.size());
  if (size == 0 || (size < 0 && errno != EAGAIN)) input_ = Fd{};
}

void Guest::reap() noexcept {
  // The leader is reaped after the kill, so that the group's id cannot have passed to a stranger.
  ::kill(-process_.pid, SIGKILL);
  int status = 0;
  Micros cpu = -process_.setup_cpu;
  rusage used{};
  const auto count = [&] {
    cpu += to_micros(used.ru_utime) + to_micros(used.ru_stime);
    report_.peak_memory = std::max(report_.peak_memory, static_cast<uint64_t>(used.ru_maxrss) * 1024);
  };
  TEMP_FAILURE_RETRY(::wait4(process_.pid, &status, 0, &used));
  count();
  while (TEMP_FAILURE_RETRY(::wait4(-process_.pid, nullptr, 0, &used)) > 0) count();
  process_.ended = Fd{};

  report_.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  report_.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  report_.wall = read_clock(CLOCK_MONOTONIC) - started_;
  report_.cpu = std::max(report_.cpu, cpu);
}

void Guest::finish(bool first) {
  reap();
  if (view_->root && request_.limits.scratch && report_.killed == Kill::None &&
      !bring_back(view_->root->folder.path(), request_))
    report_.killed = Kill::Output;
  // The partner can open this pipe for reading too, and empty it between our `poll` and our `read`.
  check(::fcntl(input_.get(), F_SETFL, O_NONBLOCK), "cannot set up the discarding of input");
  report_.ended_first = first;
  report_.output_size = output_size();
  while (read_errors()) {
  }
  errors_ = Fd{};
  report_.errors += (errors_cut_ ? "\n[...]\n" : "") + last_errors_;
}

}  // namespace sandbox
