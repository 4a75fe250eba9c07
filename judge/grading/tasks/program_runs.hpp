// The ways in which a program that has been built meets a test.
#pragma once

#include "judge/grading/checker.hpp"
#include "judge/grading/tasks/attempt.hpp"
#include "judge/language/forking.hpp"

namespace judge {

struct ProgramRun {
  Judgehost& judgehost;
  const Revision& revision;
  const Executable& executable;
  Forking& forking;
  const Checker& checker;
  sandbox::Request request;  ///< Starts it in the executable's folder, without the test's arguments.
  const Test& test;          ///< Its input and answer are these two.
  const sandbox::Input& input;
  const Fd& answer;
  RunMode mode;
  std::stop_token stop;
  const CheckerRun* between_passes = nullptr;  ///< In one of several passes: the checker or interactor of them all.
};

/// It reads the input and prints the answer, or uses the problem's two files for those.
Run run_batch(const ProgramRun& program);

/// It talks to the problem's interactor.
Run run_interactive(const ProgramRun& program);

/// In one of those two ways, again and again, each time on the input that the checker or interactor has left. The
/// result has the most time and memory of any pass. The rest is the last pass's.
Run run_in_passes(const ProgramRun& program);

/// In a folder of its own, with arguments or a shell line. Its exit code, standard error and files count too.
Run run_as_tool(const ProgramRun& program);

}  // namespace judge
