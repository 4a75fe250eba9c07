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
  Solution(Workbench& bench, const Revision& revision, const std::string& language, const Files& files,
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
  [[nodiscard]] sandbox::Request request_for(const TestRules& rules) const;
  void execute(sandbox::Request request, const sandbox::Input& input, bool alone, Run& run) const;
  /// `allowed` may give more time than the rules, by which the run is judged.
  [[nodiscard]] Run attempt(const sandbox::Request& allowed, bool alone, const sandbox::Input& input, const Fd& answer,
                            const TestRules& rules) const;

  Workbench& bench_;
  const Revision& revision_;
  std::stop_token stop_;
  Recipe recipe_;
  Limits limits_;
  bool all_in_ = false;
  Hash conditions_;
  std::optional<Executable> executable_;
  std::optional<Checker> checker_;
};

}  // namespace judge
