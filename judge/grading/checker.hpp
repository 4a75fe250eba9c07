#pragma once

#include "judge/grading/checker_run.hpp"

namespace judge {

/// Decides whether an output is right: by comparing it, or by the problem's checker or interactor. Any number of
/// threads may use it at once.
class Checker {
 public:
  struct Dialogue {
    sandbox::Report solution;
    Ruling ruling;
    bool ruled_first = false;  ///< The interactor did not rule merely because the solution had ended.
  };

  Checker(Judgehost& judgehost, const Revision& revision, const std::stop_token& stop);

  [[nodiscard]] bool is_interactive() const { return interactor_.has_value(); }

  /// Fills in the verdict, and the difference or the checker's words.
  void check(const TestRules& rules, const sandbox::Input& input, const Fd& answer, const Fd& output,
             TestResult& result) const;

  /// Sets the interactor up for a test, or else the checker. The problem must have one of them.
  [[nodiscard]] CheckerRun run_for(const TestRules& rules, const sandbox::Input& input, const Fd& answer) const;

  /// Runs the checker, as `run_for` has set it up, on an output.
  [[nodiscard]] Ruling rule_on(const CheckerRun& run, const Fd& output) const;

  /// Runs a solution against the interactor, as `run_for` has set it up for these rules and files.
  [[nodiscard]] Dialogue interact(const CheckerRun& run, const sandbox::Request& solution, const TestRules& rules,
                                  const sandbox::Input& input, const Fd& answer, const sandbox::Turn& turn) const;

 private:
  /// What it means if a testlib checker exits with 0 and no message. Only after an interactor is that enough.
  enum class Silence : uint8_t { IsFault, Accepts };

  [[nodiscard]] Ruling run_checker(const CheckerRun& run, const Fd& output, Silence silence) const;

  Judgehost& judgehost_;
  const Rules& rules_;
  std::stop_token stop_;
  std::optional<Helper> checker_, interactor_;
};

/// Copies its verdict, score and messages into the result.
void apply(const Ruling& ruling, TestResult& result);

}  // namespace judge
