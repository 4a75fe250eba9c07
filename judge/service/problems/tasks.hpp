#pragma once

#include <future>
#include <map>
#include <mutex>

#include "judge/model/batch.hpp"

namespace judge {

/// Work on problems that may take longer than a request can wait, each on a thread of its own and one at a time for
/// each problem. Safe to use from any thread.
class ProblemTasks {
 public:
  struct State {
    std::string id, by;  ///< The id is empty if there has been none.
    bool running = false;
    size_t done = 0, total = 0;
    Message failure;
    Time began;
  };
  using Work = std::function<void(const OnProgress&)>;

  /// `activity` ends the sentence "The problem is ...".
  explicit ProblemTasks(std::string activity) : activity_{std::move(activity)} {}
  ProblemTasks(const ProblemTasks&) = delete;
  ProblemTasks& operator=(const ProblemTasks&) = delete;
  /// Waits for all of them.
  ~ProblemTasks();

  /// Throws an InputError if the problem has one under way. The result throws what `work` threw.
  std::shared_future<void> start(const std::string& problem, const std::string& by, Work work);

  /// For one that concerns only whoever has just been told of it.
  void dismiss_failure(const std::string& problem, const Message& failure);

  /// Of the problem's last one. That is remembered for a day.
  [[nodiscard]] State state_of(const std::string& problem) const;
  /// Those whose last one is under way or has failed.
  [[nodiscard]] Strings unsettled() const;

 private:
  struct Task {
    State state;
    std::shared_future<void> ended;
  };

  static bool is_forgotten(const State& state);
  void run(const std::string& problem, const Work& work);
  void end(const std::string& problem, const Message& failure);

  std::string activity_;
  mutable std::mutex mutex_;
  std::map<std::string, Task> tasks_;
};

}  // namespace judge
