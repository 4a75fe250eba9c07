#include "judge/grading/failure.hpp"

#include <fmt/core.h>

#include <csignal>
#include <cstring>

#include "judge/model/units.hpp"

namespace judge {
namespace {

std::string crash_in_words(int signal) {
  switch (signal) {
    case SIGSEGV: return "touched memory that is not its own, such as through a bad index or a null pointer";
    case SIGBUS: return "touched memory at an impossible address";
    case SIGFPE: return "divided by zero";
    case SIGABRT: return "aborted, as after a failed assertion or an uncaught exception";
    case SIGILL:
    case SIGTRAP: return "ran into undefined behaviour, such as the end of a function that must return a value";
    default: return "was ended by a signal";
  }
}

std::string in_words(sandbox::Micros time) { return format_duration(std::chrono::duration_cast<Millis>(time)); }

}  // namespace

std::optional<Failure> failure_of(const sandbox::Report& run, const sandbox::Limits& limits,
                                  const Strings& out_of_memory, int wanted_exit) {
  using sandbox::Kill;
  const auto said = [&](const std::string& words) { return has(run.errors, words); };
  if (run.peak_memory > limits.memory || run.killed == Kill::Memory)
    return Failure{Verdict::MLE, "used more than " + format_size(limits.memory) + " of memory"};
  if (!run.succeeded() && std::ranges::any_of(out_of_memory, said))
    return Failure{Verdict::MLE, "asked for more memory than it may have"};
  if (run.output_size > limits.file_size)
    return Failure{Verdict::OLE, "wrote more than " + format_size(limits.file_size)};
  if (run.killed == Kill::Scratch)
    return Failure{Verdict::OLE, "made more files than fit in " + format_size(limits.scratch) + " of scratch space"};
  if (run.cpu > limits.cpu) return Failure{Verdict::TLE, "ran for more than " + in_words(limits.cpu)};
  if (run.killed == Kill::Wall)
    return Failure{Verdict::TLE, "had not ended after " + in_words(limits.wall) + ", mostly asleep or waiting"};
  if (run.killed == Kill::Threads)
    return Failure{Verdict::RE, fmt::format("started more than {} threads", limits.threads)};
  if (run.killed == Kill::OwnProcess) return Failure{Verdict::RE, "was killed by one of its own processes"};
  if (run.signal == SIGKILL && run.killed == Kill::None)
    return Failure{Verdict::JE, "was killed by the system, probably for lack of memory"};
  if (run.signal) {
    const char* name = ::sigabbrev_np(run.signal);
    return Failure{Verdict::RE,
                   fmt::format("{} (SIG{})", crash_in_words(run.signal), name ? name : std::to_string(run.signal))};
  }
  if (run.exit_code == wanted_exit) return {};
  return Failure{wanted_exit == 0 ? Verdict::RE : Verdict::WA,
                 fmt::format("ended with exit code {} instead of {}", run.exit_code, wanted_exit)};
}

}  // namespace judge
