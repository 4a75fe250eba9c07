#pragma once

#include "judge/grading/tasks/task_type.hpp"

namespace judge {

/// The tests are shell lines that run one after another in one folder, so each finds what those before it left.
class GithubClassroom final : public TaskType {
 public:
  explicit GithubClassroom(const Attempted& attempted);

  [[nodiscard]] const Layout& layout() const override { return layout_; }
  [[nodiscard]] Hash conditions() const override { return conditions_; }
  std::optional<std::string> compile() override { return {}; }
  /// First runs those before it, unless they have been run.
  [[nodiscard]] Run run(const Test& test, RunMode mode) const override;

 private:
  [[nodiscard]] TestResult run_next(const Test& test) const;

  Attempted attempted_;
  std::vector<StoredFile> files_;
  Layout layout_;
  Hash conditions_;

  mutable std::mutex mutex_;
  mutable std::optional<sandbox::Folder> folder_;
  mutable std::vector<TestResult> results_;  ///< Of the first so many tests.
};

}  // namespace judge
