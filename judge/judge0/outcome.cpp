#include "judge/judge0/outcome.hpp"

#include <fmt/core.h>

#include <csignal>

#include "judge/judge0/limits.hpp"

namespace judge::judge0 {
namespace {

using sandbox::Kill;
using sandbox::Micros;

Micros from_seconds(double seconds) { return std::chrono::round<Micros>(std::chrono::duration<double>{seconds}); }
Bytes from_kilobytes(double kilobytes) { return static_cast<Bytes>(kilobytes) * kKiB; }

ExecutionStatus status_after_signal(int signal) {
  switch (signal) {
    case SIGSEGV: return ExecutionStatus::Sigsegv;
    case SIGXFSZ: return ExecutionStatus::Sigxfsz;
    case SIGFPE: return ExecutionStatus::Sigfpe;
    case SIGABRT: return ExecutionStatus::Sigabrt;
    default: return ExecutionStatus::OtherSignal;
  }
}

struct FatalSignal {
  int number = 0;
  std::string why;
};

/// A limit counts by the measurements, so it does not matter whether the sandbox was in time to end the run.
FatalSignal fatal_signal_in(const sandbox::Report& report, const sandbox::Limits& limits) {
  if (report.peak_memory > limits.memory || report.killed == Kill::Memory)
    return {SIGKILL, fmt::format(": it used more than {} KB of memory", limits.memory / kKiB)};
  if (report.output_size > limits.file_size || report.signal == SIGXFSZ)
    return {SIGXFSZ, fmt::format(": it wrote more than {} KB to one file or stream", limits.file_size / kKiB)};
  if (report.killed == Kill::Scratch)
    return {SIGXFSZ, fmt::format(": its files took more than {}, or were more than {}", format_size(limits.scratch),
                                 sandbox::kMaxScratchEntries)};
  if (report.killed == Kill::Threads)
    return {SIGKILL, fmt::format(": it had more than {} processes and threads", limits.threads)};
  return {.number = report.signal};
}

std::string_view without_trailing_space(std::string_view text) {
  while (!text.empty() && (is_space(text.back()) || text.back() == '\0')) text.remove_suffix(1);
  return text;
}

/// Takes it off the text.
std::string_view take_stripped_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return without_trailing_space(line);
}

}  // namespace

// In Judge0, a limit of 0 is none.
sandbox::Limits sandbox_limits(const ExecutionLimits& limits, Bytes allowance) {
  constexpr Bytes kLeastStack = 256 * kKiB;  // With less, the kernel may refuse to start it.
  const double cpu =
      limits.cpu_seconds > 0 ? std::max(limits.cpu_seconds, limits.extra_cpu_seconds) : limits.wall_seconds;
  return {.cpu = from_seconds(cpu),
          .wall = from_seconds(limits.wall_seconds),
          .memory = from_kilobytes(limits.memory_kb) + allowance,
          .stack = limits.stack_kb > 0 ? std::max(from_kilobytes(limits.stack_kb), kLeastStack) : 0,
          .file_size = limits.file_kb > 0 ? from_kilobytes(limits.file_kb) : kLargestFile,
          .threads = static_cast<uint64_t>(limits.threads)};
}

ExecutionResult outcome_of(const sandbox::Report& report, const sandbox::Limits& enforced,
                           const ExecutionLimits& asked) {
  ExecutionResult result{.status = ExecutionStatus::Accepted,
                         .usage = ExecutionUsage{.cpu = std::chrono::round<Millis>(report.cpu),
                                                 .wall = std::chrono::round<Millis>(report.wall),
                                                 .memory_kb = static_cast<int64_t>(report.peak_memory / kKiB)}};
  const Micros cpu_limit = asked.cpu_seconds > 0 ? from_seconds(asked.cpu_seconds) : enforced.cpu;
  const FatalSignal signal = fatal_signal_in(report, enforced);
  if (signal.why.empty() && (report.cpu > cpu_limit || report.killed == Kill::Wall)) {
    result.status = ExecutionStatus::TimeLimit;
    result.message = report.cpu > cpu_limit ? "Time limit exceeded" : "Time limit exceeded (wall clock)";
  } else if (signal.why.empty() && signal.number == SIGKILL && report.killed == Kill::None) {
    throw std::runtime_error{"the system killed the program, probably for lack of memory"};
  } else if (signal.number) {
    result.status = status_after_signal(signal.number);
    result.message = fmt::format("Caught fatal signal {}{}", signal.number, signal.why);
    result.usage->signal = signal.number;
  } else if (report.exit_code != 0) {
    result.status = ExecutionStatus::NonZeroExit;
    result.message = fmt::format("Exited with error status {}", report.exit_code);
    result.usage->exit_code = report.exit_code;
  }
  return result;
}

bool is_expected_output(std::string_view output, std::string_view expected) {
  while (!output.empty() || !expected.empty())
    if (take_stripped_line(output) != take_stripped_line(expected)) return false;
  return true;
}

}  // namespace judge::judge0
