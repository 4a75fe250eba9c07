#pragma once

#include <optional>

#include "judge/grading/checker.hpp"
#include "judge/grading/failure.hpp"
#include "judge/language/executable.hpp"

namespace judge {

/// A submitted program, set up as a revision's rules say. Any number of threads may run it at once.
class Solution {
 public:
  struct Run {
    TestResult result;  ///< Without name or key.
    sandbox::Output output;
    sandbox::Report report;
  };

  /// Does not compile yet: if every result can be reused, nothing needs to.
  Solution(Judgehost& judgehost, const Revision& revision, const std::string& language, const Files& files,
           std::stop_token stop);

  [[nodiscard]] const Recipe& recipe() const { return recipe_; }
  [[nodiscard]] Hash key_of(const Test& test) const;

  /// Returns the compiler's complaint, if it has one. Must have succeeded before a run.
  std::optional<std::string> compile();

  /// From now on it runs as a build with the language's checks. Returns whether that could be made.
  bool compile_for_diagnosis();

  /// Throws if the judge, not the program, is at fault.
  [[nodiscard]] Run run(const sandbox::Input& input, const Fd& answer, const TestRules& rules = {}) const;
  /// Runs it again, with no other guest beside it, if load could have pushed it over its time limit.
  [[nodiscard]] TestResult run(const Test& test) const;

 private:
  struct RunPlan {
    sandbox::Request request;  ///< It may allow more time than `judged_by`.
    sandbox::Limits judged_by;
    sandbox::Turn turn;
  };

  [[nodiscard]] RunPlan plan_for(const TestRules& rules) const;
  /// Both of these fill in the run's report and output.
  void execute(const RunPlan& plan, const sandbox::Input& input, Run& run) const;
  void execute_with_files(const RunPlan& plan, const sandbox::Input& input, Run& run) const;
  [[nodiscard]] Run attempt(const RunPlan& plan, const sandbox::Input& input, const Fd& answer,
                            const TestRules& rules) const;

  Judgehost& judgehost_;
  const Revision& revision_;
  std::stop_token stop_;
  Recipe recipe_;
  Limits limits_;
  /// The problem states a memory limit for this kind of language, so the language's allowance is not added.
  bool memory_includes_allowance_ = false;
  Hash conditions_;  ///< Of all that decides a result, apart from the test.
  std::optional<Executable> executable_;
  std::optional<Checker> checker_;
};

}  // namespace judge
