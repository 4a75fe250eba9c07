#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "judge/model/submission.hpp"

namespace judge {

/// Tells listeners in this process how judging goes. Listeners run on the workers' threads, one at a time, and must be
/// quick. What other processes judge is not heard, so whoever waits for a verdict also looks at the store now and then.
class Events {
 public:
  struct Listener {
    OnTest on_test;
    std::function<void()> on_finished;
  };
  /// Listens until it is destroyed.
  using Subscription = std::shared_ptr<void>;

  static constexpr SubmissionId kEverySubmission = 0;

  /// First replays the tests of a run that is under way.
  [[nodiscard]] Subscription listen(SubmissionId id, Listener listener);

  void test_done(SubmissionId id, const TestResult& test);
  /// A run has ended, with a verdict or without.
  void finished(SubmissionId id);

 private:
  std::mutex mutex_;
  std::multimap<SubmissionId, Listener> listeners_;
  std::map<SubmissionId, std::vector<TestResult>> under_way_;
};

}  // namespace judge
