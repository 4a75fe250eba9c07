#pragma once
// An execution is a program that is run once on its sender's input, as Judge0's API has it. It belongs to no problem,
// and has no verdict and no score.

#include <optional>
#include <string>

#include "judge/model/text.hpp"
#include "judge/model/units.hpp"

namespace judge {

/// Text in any encoding, or none.
struct RawText {
  std::string bytes;
};

/// How one of Judge0's languages is built and run. The commands have the placeholders of that language's toolchain.
struct ExecutionMethod {
  std::string language;     ///< The id that it has in a course.
  std::string source_file;  ///< Empty for a project, which brings its own scripts for compiling and running.
  Strings compile, run;

  [[nodiscard]] bool is_project() const { return source_file.empty(); }
};

struct ExecutionLimits {
  double cpu_seconds = 0, extra_cpu_seconds = 0, wall_seconds = 0;
  double memory_kb = 0, stack_kb = 0, file_kb = 0;
  double threads = 0, repeats = 0;
};

struct Execution {
  int64_t language_id = 0;  ///< Judge0's.
  ExecutionMethod method;
  std::optional<RawText> source, input, expected_output;
  std::optional<RawText> archive;  ///< A zip of further files.
  std::optional<std::string> compiler_options, arguments, callback_url;
  ExecutionLimits limits;
  bool merges_errors = false;                                 ///< Standard error goes into the output.
  bool time_per_process = false, memory_per_process = false;  ///< Only repeated to the sender.
};

/// The numbers are Judge0's, and are stored.
enum class ExecutionStatus : uint8_t {
  Queued = 1,
  Processing,
  Accepted,
  WrongAnswer,
  TimeLimit,
  CompilationError,
  Sigsegv,
  Sigxfsz,
  Sigfpe,
  Sigabrt,
  NonZeroExit,
  OtherSignal,
  InternalError,
  ExecFormatError
};

struct ExecutionUsage {
  Millis cpu{}, wall{};
  int64_t memory_kb = 0;
  int exit_code = 0, signal = 0;
};

struct ExecutionResult {
  ExecutionStatus status = ExecutionStatus::Queued;
  RawText output, errors;
  std::string compiler_output, message;
  std::optional<ExecutionUsage> usage;  ///< If it got as far as running.
};

struct StoredExecution {
  int64_t id = 0;
  std::string token;
  Time created_at;
  std::optional<Time> finished_at;
  Execution execution;
  ExecutionResult result;
};

}  // namespace judge
