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

Guest::Guest(const Request& request, std::shared_ptr<const View> view, Streams streams, const Start& start)
    : request_{request},
      view_{std::move(view)},
      input_{std::move(streams.input)},
      output_{std::move(streams.output)},
      error_file_{std::move(streams.errors)} {
  Pipe errors = Pipe::make();
  check(::fcntl(errors.reader.get(), F_SETFL, O_NONBLOCK), "cannot set up standard error");
  errors_ = std::move(errors.reader);
  if (request_.limits.scratch)
    scratch_.emplace(request_, view_->root ? view_->root->folder.path() : Path{request_.folder});
  // On a busy host, the guest may be far along before the launcher runs again.
  started_ = read_clock(CLOCK_MONOTONIC);
  process_ = start({input_.get(), output_.get(), error_file_ ? error_file_.get() : errors.writer.get()});
  // The Landlock rule for /proc/self holds only while the kernel keeps that very inode.
  if (!view_->root) proc_folder_ = Fd{::open(("/proc/" + std::to_string(process_.pid)).c_str(), O_PATH | O_CLOEXEC)};
}

Guest::~Guest() {
  if (running()) reap();
}

std::vector<pid_t> Guest::processes(const Guest& partner) const {
  if (!request_.permissions.processes) return {process_.pid};
  // A tool's orphans are the launcher's children.
  std::vector<pid_t> tops = children_of(::getpid());
  if (&partner != this) std::erase(tops, partner.process_.pid);
  return with_descendants(std::move(tops));
}

uint64_t Guest::output_size() const {
  const uint64_t of_streams = std::max(size_of(output_), error_file_ ? size_of(error_file_) : 0);
  if (request_.writable_file.empty()) return of_streams;
  std::error_code gone;  // A tool with scratch space can remove it.
  const uint64_t size = std::filesystem::file_size(Path{request_.folder} / request_.writable_file, gone);
  if (gone) return of_streams;
  return std::max(of_streams, size);
}

void Guest::count_idle_time(const std::vector<pid_t>& processes, Micros wall) {
  // A longer gap between readings is the host's doing, as when the whole machine is paused.
  constexpr Micros kLongestGap = std::chrono::milliseconds{100};
  if (!std::ranges::all_of(processes, is_asleep)) {
    last_asleep_.reset();
    return;
  }
  if (last_asleep_) idle_ += std::min(wall - *last_asleep_, kLongestGap);
  last_asleep_ = wall;
}

bool Guest::is_past_scratch_space(const std::vector<pid_t>& processes, Micros wall) {
  // A folder of thousands of files is read less often, so that the readings take a tenth of a core.
  constexpr int kPauseFactor = 10;
  constexpr Micros kLongestPause = std::chrono::milliseconds{200};
  if (!scratch_ || wall < next_scratch_reading_) return false;
  const Micros before = read_clock(CLOCK_THREAD_CPUTIME_ID);
  const bool exceeded = scratch_->is_exceeded(processes);
  const Micros cost = read_clock(CLOCK_THREAD_CPUTIME_ID) - before;
  next_scratch_reading_ = wall + std::min(kPauseFactor * cost, kLongestPause);
  return exceeded;
}

bool Guest::is_past_wall_limit(const Guest& partner, Micros wall) const {
  const Micros limit = request_.limits.wall;
  if (wall <= limit) return false;
  if (wall > kStarvedWallFactor * limit) return true;
  Micros starved = time_starved(process_.pid);
  if (&partner != this && partner.running()) starved += time_starved(partner.process_.pid);
  return wall - starved > limit;
}

void Guest::enforce_limits(const Guest& partner) {
  const Limits& limits = request_.limits;
  const std::vector<pid_t> own = processes(partner);
  const Usage now = request_.permissions.processes ? usage_of_all(own) : usage_of_process(process_.pid);
  const Micros wall = read_clock(CLOCK_MONOTONIC) - started_;
  report_.peak_memory = std::max(report_.peak_memory, now.memory);
  const Micros cpu = now.cpu + process_.cpu_correction;
  if (now.busy || cpu > report_.cpu) last_busy_ = wall;
  report_.cpu = std::max(report_.cpu, cpu);
  if (limits.idle > Micros{}) count_idle_time(own, wall);

  if (now.memory > limits.memory)
    kill(Kill::Memory);
  else if (output_size() > limits.file_size)
    kill(Kill::Output);
  else if (report_.cpu > limits.cpu)
    kill(Kill::Cpu);
  else if (now.threads > limits.threads)
    kill(Kill::Threads);
  else if (is_past_scratch_space(own, wall))
    kill(Kill::Scratch);
  else if (idle_ > limits.idle)
    kill(Kill::Idle);
  else if (is_past_wall_limit(partner, wall))
    kill(Kill::Wall);
}

bool Guest::is_idle() const {
  constexpr Micros kQuietPeriod = std::chrono::milliseconds{250};
  const Micros wall = read_clock(CLOCK_MONOTONIC) - started_;
  return wall - last_busy_ > kQuietPeriod;
}

void Guest::kill_processes() const noexcept {
  ::kill(process_.pid, SIGKILL);  // A fork server's copy may not have started its group yet.
  ::kill(-process_.pid, SIGKILL);
}

void Guest::kill(Kill reason) {
  if (!running() || report_.killed != Kill::None) return;
  report_.killed = reason;
  kill_processes();
}

bool Guest::read_errors() {
  if (!errors_) return false;
  static std::array<char, 1 << 16> buffer;
  const ssize_t size = ::read(errors_.get(), buffer.data(), buffer.size());
  if (size == 0) errors_ = Fd{};
  if (size <= 0) return false;
  keep_errors({buffer.data(), static_cast<size_t>(size)});
  return true;
}

// The report takes the start, and `last_errors_` the end of what follows.
void Guest::keep_errors(std::string_view text) {
  constexpr size_t kHalf = kErrorsKept / 2;
  const size_t room = std::min(text.size(), kHalf - report_.errors.size());
  report_.errors += text.substr(0, room);
  text.remove_prefix(room);

  if (last_errors_.size() + text.size() > kHalf) errors_cut_ = true;
  if (text.size() > kHalf) text.remove_prefix(text.size() - kHalf);
  last_errors_ += text;
  if (last_errors_.size() > kHalf) last_errors_.erase(0, last_errors_.size() - kHalf);
}

void Guest::discard_input() {
  static std::array<char, 1 << 16> buffer;
  const ssize_t size = ::read(input_.get(), buffer.data(), buffer.size());
  if (size == 0 || (size < 0 && errno != EAGAIN)) input_ = Fd{};
}

void Guest::reap() noexcept {
  // The leader is reaped after the kill, so that the group's id cannot have passed to a stranger.
  kill_processes();
  int status = 0;
  Micros cpu = process_.cpu_correction;
  rusage used{};
  const auto add_usage = [&] {
    cpu += to_micros(used.ru_utime) + to_micros(used.ru_stime);
    report_.peak_memory = std::max(report_.peak_memory, static_cast<uint64_t>(used.ru_maxrss) * 1024);
  };
  TEMP_FAILURE_RETRY(::wait4(process_.pid, &status, 0, &used));
  add_usage();
  while (TEMP_FAILURE_RETRY(::wait4(-process_.pid, nullptr, 0, &used)) > 0) add_usage();
  process_.ended = Fd{};

  report_.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  report_.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  report_.wall = read_clock(CLOCK_MONOTONIC) - started_;
  report_.cpu = std::max(report_.cpu, cpu);
}

void Guest::finish(bool ended_first) {
  reap();
  if (scratch_ && report_.killed == Kill::None) {
    if (scratch_->is_exceeded({}))
      report_.killed = Kill::Scratch;
    else if (view_->root)
      copy_results_out(view_->root->folder.path(), request_);
  }
  // The partner can open this pipe for reading too, and empty it between our `poll` and our `read`.
  check(::fcntl(input_.get(), F_SETFL, O_NONBLOCK), "cannot set up the discarding of input");
  report_.ended_first = ended_first;
  report_.output_size = output_size();
  while (read_errors()) continue;
  errors_ = Fd{};
  if (errors_cut_) report_.errors += "\n[...]\n";
  report_.errors += last_errors_;
}

}  // namespace sandbox
