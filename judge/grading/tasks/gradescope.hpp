#pragma once

#include "judge/grading/tasks/gradescope_results.hpp"
#include "judge/grading/tasks/task_type.hpp"

namespace judge {

/// The revision's one test runs run_autograder, and the tests that it reports take that one's place.
class Gradescope final : public TaskType {
 public:
  explicit Gradescope(const Attempted& attempted);

  [[nodiscard]] const Layout& layout() const override { return layout_; }
  [[nodiscard]] Hash conditions() const override { return conditions_; }
  std::optional<std::string> compile() override { return {}; }
  [[nodiscard]] Run run(const Test& test, RunMode mode) const override;
  void itemise(Judgement& judgement) const override;

  /// Of the run; empty if it gave none.
  [[nodiscard]] const std::optional<AutograderResults>& results() const { return results_; }
  [[nodiscard]] const std::string& printed() const { return printed_; }

 private:
  [[nodiscard]] sandbox::Folder autograder_folder() const;
  [[nodiscard]] double max_score() const;

  Attempted attempted_;
  Files own_;
  std::vector<StoredFile> helpers_;  ///< The package gradescope_utils.
  Layout layout_;
  Hash conditions_;

  // Only one thread runs the one test.
  mutable std::optional<AutograderResults> results_;
  mutable std::string printed_;
};

}  // namespace judge
