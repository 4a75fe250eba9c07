// A task type turns a solution and a test into a result. Each has a file of its name here.
#pragma once

#include <atomic>

#include "judge/grading/tasks/attempt.hpp"
#include "judge/language/layout.hpp"
#include "judge/model/revision.hpp"

namespace judge {

/// The judgehost and the revision must outlive the task.
struct Attempted {
  Judgehost& judgehost;
  const Revision& revision;
  std::string language;
  Files files;
  std::stop_token stop;
  bool for_valgrind = false;  ///< Built so that valgrind sees its allocations and lines.
};

/// One solution, set up as a revision's rules say. It is not compiled at first: if every result can be reused, nothing
/// needs to be. Once it has been, any number of threads may run it at once.
class TaskType {
 public:
  virtual ~TaskType() = default;

  /// Its sources, for the checks.
  [[nodiscard]] virtual const Layout& layout() const = 0;
  /// Of all that decides a result, apart from the test.
  [[nodiscard]] virtual Hash conditions() const = 0;

  /// Returns the compiler's complaint, if it has one. Must have succeeded before a run.
  virtual std::optional<std::string> compile() = 0;
  /// Throws if the judge, not the solution, is at fault.
  [[nodiscard]] virtual Run run(const Test& test, RunMode mode) const = 0;
  /// For a task whose tests are known only once it has run.
  virtual void itemise(Judgement& /*judgement*/) const {}

  [[nodiscard]] Hash key_of(const Test& test, const Revision& revision) const;
  /// Runs it again if load could have pushed it over its time limit: see close_calls.hpp.
  [[nodiscard]] TestResult result_of(const Test& test, const std::stop_token& stop = {}) const;

 private:
  mutable std::atomic<int> tests_that_stayed_late_ = 0;
};

std::unique_ptr<TaskType> task_for(const Attempted& attempted);

/// The revision must have one.
Attempted reference_of(Judgehost& judgehost, const Revision& revision, const std::stop_token& stop);

/// The problem's compiler flags for a language.
Strings flags_for(const Rules& rules, const Language& language);

/// The files that the problem gives to solutions in a language.
std::vector<StoredFile> supplied_for(const Revision& revision, const Language& language);

/// A solution under the names that the problem wants, without its copies of the `teachers` files, and with the starter
/// files that it lacks.
Files solution_beside(const Attempted& attempted, const std::vector<StoredFile>& teachers);

/// For a solution that is built by a teacher's own commands, of which all sources count.
Layout layout_of_folder(const Attempted& attempted, const Files& own, const std::vector<StoredFile>& teachers);

}  // namespace judge
