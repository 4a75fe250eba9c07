#pragma once

#include "judge/grading/ruling.hpp"

namespace judge {

/// A checker or an interactor on one test, in a folder with its program and the test's files. That is also the folder
/// for its feedback files. In a multi-pass problem it is run there once for each pass.
class CheckerRun {
 public:
  /// The rules must outlive it.
  CheckerRun(Judgehost& judgehost, const Helper& helper, const Rules& rules, const TestRules& test,
             const sandbox::Input& input, const Fd& answer);

  [[nodiscard]] const sandbox::Request& request() const { return request_; }

  /// Where a testlib checker finds the solution's output.
  void put_output(const Fd& output) const;
  /// What a testlib interactor wrote for the checker, which may be nothing.
  [[nodiscard]] Fd written_output() const;

  /// Of the run that has just ended. It fills in the result's failure.
  [[nodiscard]] Ruling ruling(Helper::Result& result, ProgramKind kind) const;

  /// Empty unless the last run left an input for another pass. That then becomes its own input too.
  [[nodiscard]] std::optional<sandbox::Input> start_next_pass() const;

 private:
  [[nodiscard]] std::map<std::string, std::string> feedback_files() const;

  const Rules& rules_;
  bool is_secret_;
  sandbox::Folder folder_;
  sandbox::Request request_;
};

}  // namespace judge
