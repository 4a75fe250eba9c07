#pragma once

#include "judge/grading/checker.hpp"
#include "judge/grading/tasks/task_type.hpp"

namespace judge {

/// A solution that is a file with the output for each test. Nothing of it is compiled or run.
class OutputOnly final : public TaskType {
 public:
  explicit OutputOnly(const Attempted& attempted);

  [[nodiscard]] const Layout& layout() const override { return no_sources_; }
  [[nodiscard]] Hash conditions() const override { return conditions_; }

  /// Complains if no file is for a test, or if two are for the same. Such files are refused when they are handed in,
  /// but the problem can change after that.
  std::optional<std::string> compile() override;
  [[nodiscard]] Run run(const Test& test, RunMode mode) const override;
  /// Takes out the samples, which are only shown.
  void itemise(Judgement& judgement) const override;

 private:
  struct Answer {
    std::string wanted_name;
    const File* file = nullptr;  ///< Null if it is missing.
  };

  Attempted attempted_;
  Layout no_sources_;
  Hash conditions_;
  std::map<std::string, Answer> by_test_;
  std::optional<Checker> checker_;
};

}  // namespace judge
