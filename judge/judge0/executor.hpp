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
  ExecutionResult run_once(const Execution& execution, const BuiltProgram& program, bool as_copy,
                           const std::stop_token& stop);

  Judgehost& judgehost_;
  ScriptFolders script_folders_;
};

}  // namespace judge::judge0
