#pragma once

#include "judge/grading/tasks/unit/suite.hpp"

namespace judge {

/// Each case is a test, and runs in a process and a folder of its own.
class UnitTests final : public TaskType {
 public:
  explicit UnitTests(const Attempted& attempted);

  [[nodiscard]] const Layout& layout() const override { return layout_; }
  [[nodiscard]] Hash conditions() const override { return conditions_; }
  std::optional<std::string> compile() override { return suite_->compile(); }
  [[nodiscard]] Run run(const Test& test, RunMode mode) const override;

  /// The names of the cases, once it has been compiled. Throws an InputError if they cannot be listed.
  [[nodiscard]] Strings list_cases() const;

  /// What a result says of a case that was skipped.
  static constexpr const char* kSkipped = "the case was skipped";

 private:
  /// Fills in the run's report and output.
  RunPlan execute(const std::optional<std::string>& name, const std::string& secret, RunMode mode, Run& run) const;

  Attempted attempted_;
  std::vector<SuiteFile> files_;
  std::unique_ptr<Suite> suite_;
  std::vector<StoredFile> data_;
  Layout layout_;
  Hash conditions_;
};

}  // namespace judge
