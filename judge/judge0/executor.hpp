#pragma once

#include "judge/judge0/forked_python.hpp"

namespace judge::judge0 {

/// Compiles and runs executions. Safe to use from any number of threads.
class Executor {
 public:
  explicit Executor(Judgehost& judgehost) : judgehost_{judgehost} {}

  /// Whatever the program does is in the result. An exception is the judge's own failure, or `sandbox::Cancelled`.
  ExecutionResult execute(const Execution& execution, const std::stop_token& stop);

 private:
  /// Empty if the program must be run in the plain way.
  std::optional<ExecutionResult> run_as_copy(const Execution& execution, const BuiltProgram& program,
                                             const std::stop_token& stop);
  ExecutionResult run_plainly(const Execution& execution, const BuiltProgram& program, const std::stop_token& stop);

  Judgehost& judgehost_;
  ScriptFolders script_folders_;
};

}  // namespace judge::judge0
