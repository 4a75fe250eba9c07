#include "sandbox/launcher/usage.hpp"

#include <sys/syscall.h>

#include <algorithm>
#include <charconv>
#include <string>

#include "sandbox/streams.hpp"

namespace sandbox {
namespace {

constexpr std::string_view kResident = "\nVmRSS:";

Path proc_folder(pid_t pid) { return "/proc/" + std::to_string(pid); }

std::vector<Path> threads_of(pid_t pid) {
  std::vector<Path> threads;
  std::error_code error;
  for (std::filesystem::directory_iterator it{proc_folder(pid) / "task", error}, end; !error && it != end;
       it.increment(error))
    threads.push_back(it->path());
  return threads;
}

/// The words of `text` as numbers, with 0 for any that is not one.
std::vector<uint64_t> numbers_in(std::string_view text) {
  std::vector<uint64_t> numbers;
  constexpr std::string_view kBlanks = " \t\n";
  size_t word = text.find_first_not_of(kBlanks);
  while (word != std::string_view::npos) {
    uint64_t number = 0;
    std::from_chars(text.data() + word, text.data() + text.size(), number);
    numbers.push_back(number);
    const size_t word_end = text.find_first_of(kBlanks, word);
    word = text.find_first_not_of(kBlanks, word_end);
  }
  return numbers;
}

uint64_t status_field(std::string_view status, std::string_view label) {
  const size_t at = status.find(label);
  if (at == std::string_view::npos) return 0;
  constexpr size_t kWidestValue = 24;
  const auto numbers = numbers_in(status.substr(at + label.size(), kWidestValue));
  return numbers.empty() ? 0 : numbers.front();
}

Micros time_of_reaped_children(pid_t pid) {
  constexpr size_t kUser = 13;  // Fields counted from the one after the name.
  constexpr size_t kSystem = 14;
  const std::string stat = read_kernel_file(proc_folder(pid) / "stat");
  const auto fields = numbers_in(std::string_view{stat}.substr(stat.rfind(')') + 1));
  if (fields.size() <= kSystem) return {};
  const auto ticks = static_cast<int64_t>(fields[kUser] + fields[kSystem]);
  return Micros{ticks * 1'000'000 / ::sysconf(_SC_CLK_TCK)};
}

/// After vfork, a parent looks as if it waited for the disk.
bool waits_for_its_child(const Path& thread) {
  const auto call = numbers_in(read_kernel_file(thread / "syscall"));
#ifdef SYS_vfork
  if (!call.empty() && call.front() == SYS_vfork) return true;
#endif
  return !call.empty() && call.front() == SYS_clone;
}

bool thread_is_asleep(const Path& thread) {
  const std::string stat = read_kernel_file(thread / "stat");
  const size_t name_end = stat.rfind(") ");
  if (name_end == std::string::npos) return false;  // It has only just ended.
  const char state = stat[name_end + 2];
  const bool waits_for_disk = state == 'D';
  if (waits_for_disk) return waits_for_its_child(thread);
  return state == 'S' || state == 'Z';  // Sleeping, or a zombie.
}

}  // namespace

Micros read_clock(clockid_t clock) noexcept {
  timespec time{};
  ::clock_gettime(clock, &time);
  return Micros{(time.tv_sec * 1'000'000) + (time.tv_nsec / 1000)};
}

bool is_live(const Path& thread) { return status_field(read_kernel_file(thread / "status"), kResident) != 0; }

Path live_thread_of(pid_t pid) {
  const std::vector<Path> threads = threads_of(pid);
  const auto live = std::ranges::find_if(threads, is_live);
  return live == threads.end() ? Path{} : *live;
}

Usage usage_of_process(pid_t pid) {
  std::string status = read_kernel_file(proc_folder(pid) / "status");
  // Once the main thread has exited, only a live one shows the memory.
  if (status_field(status, kResident) == 0)
    if (const Path thread = live_thread_of(pid); !thread.empty()) status = read_kernel_file(thread / "status");

  Usage usage{.threads = status_field(status, "\nThreads:")};
  usage.busy = status.find("\nState:\tR") != std::string::npos || status.find("\nState:\tD") != std::string::npos;
  for (const std::string_view label : {kResident, {"\nVmPTE:"}, {"\nVmSwap:"}})
    usage.memory += status_field(status, label) * 1024;
  if (clockid_t clock{}; ::clock_getcpuclockid(pid, &clock) == 0) usage.cpu = read_clock(clock);
  return usage;
}

Usage usage_of_all(const std::vector<pid_t>& processes) {
  Usage total;
  for (const pid_t pid : processes) {
    total += usage_of_process(pid);
    total.cpu += time_of_reaped_children(pid);
  }
  return total;
}

bool is_asleep(pid_t pid) {
  const std::vector<Path> threads = threads_of(pid);
  return !threads.empty() && std::ranges::all_of(threads, thread_is_asleep);
}

std::vector<pid_t> children_of(pid_t pid) {
  std::vector<pid_t> children;
  for (const Path& thread : threads_of(pid))
    for (const uint64_t child : numbers_in(read_kernel_file(thread / "children")))
      children.push_back(static_cast<pid_t>(child));
  return children;
}

std::vector<pid_t> with_descendants(std::vector<pid_t> processes) {
  for (size_t next = 0; next < processes.size(); ++next)
    for (const pid_t child : children_of(processes[next])) processes.push_back(child);
  return processes;
}

Micros time_starved(pid_t pid) {
  constexpr size_t kTimeOnRunQueue = 1;  // A field of `schedstat`.
  uint64_t nanoseconds = 0;
  for (const Path& thread : threads_of(pid)) {
    const auto fields = numbers_in(read_kernel_file(thread / "schedstat"));
    if (fields.size() > kTimeOnRunQueue) nanoseconds = std::max(nanoseconds, fields[kTimeOnRunQueue]);
  }
  Micros longest{nanoseconds / 1000};
  for (const pid_t child : children_of(pid)) longest = std::max(longest, time_starved(child));
  return longest;
}

}  // namespace sandbox
