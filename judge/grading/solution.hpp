#pragma once

#include "judge/grading/checker.hpp"
#include "judge/grading/tasks/task_type.hpp"
#include "judge/language/build.hpp"
#include "judge/language/forking.hpp"

namespace judge {

/// A solution that is a program. Its language's compiler builds it, or the problem's own line, and
/// tasks/program_runs.hpp has the ways to run it.
class Solution final : public TaskType {
 public:
  explicit Solution(const Attempted& attempted);

  [[nodiscard]] const Recipe& recipe() const { return recipe_; }
  [[nodiscard]] const Layout& layout() const override { return recipe_.layout; }
  [[nodiscard]] Hash conditions() const override { return conditions_; }

  std::optional<std::string> compile() override;

  /// From now on it runs as a build with the language's checks. Returns whether that could be made.
  bool compile_for_diagnosis();

  [[nodiscard]] Run run(const Test& test, RunMode mode) const override;

  /// On another input than the test's own.
  [[nodiscard]] Run run(const sandbox::Input& input, const Fd& answer, const Test& test = {},
                        RunMode mode = RunMode::Plain) const;

 private:
  [[nodiscard]] Build build_program() const;
  [[nodiscard]] bool can_be_forked() const;

  Attempted attempted_;
  Recipe recipe_;
  Limits limits_;
  /// The problem states a memory limit for this kind of language, so the language's allowance is not added.
  bool memory_includes_allowance_ = false;
  Hash conditions_;
  std::optional<Executable> executable_;
  mutable Forking forking_;
  std::optional<Checker> checker_;
};

}  // namespace judge
