#pragma once

#include "judge/grading/solution.hpp"
#include "judge/model/feedback.hpp"

namespace judge {

/// A compiled solution that a search tries inputs on.
class Suspect {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Suspect(const Solution& solution) : solution_{solution} {}

  /// Stands still while the solution waits for a core, so that a busy machine finds the same input.
  [[nodiscard]] Clock::time_point own_time() const { return Clock::now() - waited_; }

  /// Under the rules of `test`.
  Run run(const sandbox::Input& input, const Fd& answer, const Test& test = {});

  /// What the run shows, if it failed and a second one fails alike.
  std::optional<Counterexample> repeated_failure(const Run& first, const sandbox::Input& input, const Fd& answer,
                                                 const Test& test = {});

 private:
  const Solution& solution_;
  Clock::duration waited_{};
};

}  // namespace judge
