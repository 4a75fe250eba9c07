#pragma once

#include <stop_token>

#include "judge/language/judgehost.hpp"
#include "judge/model/execution.hpp"

namespace judge::judge0 {

/// An execution's program, ready to be put into a folder.
struct BuiltProgram {
  bool succeeded = true;
  std::string compiler_output;
  Files sent;                     ///< As they came, unless they went through a compiler.
  std::vector<StoredFile> built;  ///< Otherwise those files, and all that it made.
};

/// What compiled once is remembered, so a batch with one source and many inputs takes one compilation. A project is
/// built where it runs instead: see project.hpp.
BuiltProgram build_program(Judgehost& judgehost, const Execution& execution, const Readiness& readiness,
                           const std::stop_token& stop);

/// The command that starts it, with its arguments.
Strings command_to_run(const Execution& execution, const Toolchain& toolchain, const BuiltProgram& program);

}  // namespace judge::judge0
