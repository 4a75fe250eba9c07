#include "judge/language/compiler_limits.hpp"

#include <fmt/core.h>

#include <csignal>

#include "judge/model/text.hpp"

namespace judge {
namespace {

std::string time_limit_in_words(sandbox::Micros time) {
  return format_duration(std::chrono::duration_cast<Millis>(time));
}

std::string past_file_size(const sandbox::Limits& limits) {
  return "wrote more than " + format_size(limits.file_size) + " to one file";
}

std::string past_scratch_space(const sandbox::Limits& limits) {
  return fmt::format("needed more than its scratch space: {} in {} files, {} folders deep", format_size(limits.scratch),
                     sandbox::kMaxScratchEntries, sandbox::kMaxScratchDepth);
}

}  // namespace

std::string limit_passed(const sandbox::Report& run, const sandbox::Limits& limits) {
  using sandbox::Kill;
  // By the measurements, so that it does not matter whether the sandbox was in time to kill it.
  if (run.cpu > limits.cpu) return "took more than " + time_limit_in_words(limits.cpu) + " of CPU time";
  if (run.peak_memory > limits.memory || run.killed == Kill::Memory)
    return "needed more than " + format_size(limits.memory) + " of memory";
  if (run.output_size > limits.file_size) return past_file_size(limits);
  if (run.killed == Kill::Scratch) return past_scratch_space(limits);
  if (run.killed == Kill::Threads) return fmt::format("started more than {} threads", sandbox::kMaxThreads);
  if (run.killed == Kill::Idle)
    return "did nothing for more than " + time_limit_in_words(limits.idle) +
           ", as when it waits to read an included device or pipe";
  return "";
}

std::string limit_complained_of(const sandbox::Report& run, const std::string& words, const sandbox::Limits& limits,
                                const sandbox::Barriers& barriers) {
  const std::string said = lower(words);
  const bool says_too_large =
      has(said, "file size limit exceeded") || has(said, "file too large") || has(said, "sigxfsz");
  if (run.signal == SIGXFSZ || says_too_large) return past_file_size(limits);
  // Without namespaces, the space that ran out is the host's.
  if (barriers.namespaces && has(said, "no space left on device")) return past_scratch_space(limits);
  return "";
}

}  // namespace judge
