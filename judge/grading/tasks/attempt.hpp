// One run of a solution, whatever the type of its task.
#pragma once

#include "judge/language/judgehost.hpp"
#include "judge/model/judgement.hpp"

namespace judge {

enum class RunMode : uint8_t {
  First,          ///< With room above the time limit, which shows whether load may have decided the verdict.
  Alone,          ///< With that room too, and no other guest on the machine.
  Plain,          ///< For feedback and trials.
  UnderValgrind,  ///< Only its report matters.
};

struct Run {
  TestResult result;  ///< Without name or key.
  sandbox::Output output;
  sandbox::Report report;
  Millis time_limit{};
  bool load_may_have_decided = false;
};

struct RunPlan {
  sandbox::Request request;  ///< It may allow more time than `judged_by`.
  sandbox::Limits judged_by;
  sandbox::Turn turn;
};

/// How valgrind ends a run in which it found an error.
inline constexpr int kValgrindFoundError = 121;

/// Under valgrind, the request's folder must be its own.
RunPlan plan_run(Judgehost& judgehost, sandbox::Request request, RunMode mode, const std::stop_token& stop);

/// Fills in the time and the memory from the run's report.
void note_usage(const RunPlan& plan, Run& run);

/// Gives the run its verdict if it broke a limit, crashed or ended with another exit code than `wanted_exit`, and
/// returns whether it did. Throws if the host ended it.
bool note_failure(const RunPlan& plan, const Strings& out_of_memory, Run& run, int wanted_exit = 0);

/// Starts a result's message with the pass that it is about, unless that is 0.
std::string in_pass(int pass, const std::string& message);

/// What a result keeps of a long text. A traceback names the exception last in Python and first in Java.
std::string both_ends(const std::string& text, size_t size = 2000);

}  // namespace judge
