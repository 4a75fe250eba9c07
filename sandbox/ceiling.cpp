#include "sandbox/ceiling.hpp"

#include <csignal>

#include "sandbox/cgroup.hpp"

namespace sandbox {
namespace {

/// All that the kernel may charge for a guest that keeps to its limits, and cannot take back.
uint64_t most_charged_for(const Request& guest) {
  constexpr uint64_t kForTheKernel = 128 << 20;  // Pipes, stacks and inodes, and what passes between two readings.
  const Limits& limits = guest.limits;
  // Standard output is in memory, and so may the writable file be.
  uint64_t bytes = limits.memory + (2 * limits.file_size) + kForTheKernel;
  if (!limits.scratch) return bytes;
  // The launcher copies the folder into memory, and what the tool has made back out.
  bytes += 2 * limits.scratch;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{guest.folder})
    if (entry.is_regular_file()) bytes += entry.file_size();
  return bytes;
}

}  // namespace

Ceiling::Ceiling(Path cgroup) : cgroup_{std::move(cgroup)} {
  make_cgroup(cgroup_);
  write_control(cgroup_ / "pids.max", std::to_string(kThreadCeiling));
  // Or a guest at the ceiling would go on into swap. A kernel that does not account for swap lacks the file.
  if (const Path swap = cgroup_ / "memory.swap.max"; std::filesystem::exists(swap)) write_control(swap, "0");
}

Ceiling::~Ceiling() { remove_cgroup(cgroup_); }

void Ceiling::fit(const std::vector<Request>& guests) {
  // Earlier guests' output is charged here until it has been read, and the toolchains' files for as long as they are
  // cached. A ceiling that left no room for them would evict the compiler for every test, or kill the wrong guest.
  uint64_t bytes = read_control(cgroup_ / "memory.current");
  for (const Request& guest : guests) bytes += most_charged_for(guest);
  write_control(cgroup_ / "memory.max", std::to_string(bytes));
  reached_before_ = times_reached();
}

void Ceiling::complete(std::vector<Report>& reports) const {
  if (times_reached() == reached_before_) return;
  // A lone tool may have lost only a child. Of a pair, the one that the kernel chose is the larger.
  for (Report& report : reports) {
    const bool was_hit = reports.size() == 1 || report.signal == SIGKILL;
    if (was_hit && report.killed == Kill::None) report.killed = Kill::Memory;
  }
}

// Not `oom_kill`, which also counts the victims of the unit's limit and of the host's lack of memory.
uint64_t Ceiling::times_reached() const { return read_control(cgroup_ / "memory.events", "oom"); }

}  // namespace sandbox
