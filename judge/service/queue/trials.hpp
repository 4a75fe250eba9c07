#pragma once

#include <future>
#include <list>
#include <mutex>

#include "judge/service/queue/job_queue.hpp"

namespace judge {

/// Runs that do not count, and so are never stored.
class Trials final : public JobQueue {
 public:
  struct Ticket {
    SubmissionId id = 0;  ///< Negative. `Events` tells of its end under this.
    std::shared_future<Judgement> outcome;
  };

  /// Throws an InputError if one of the user's is running.
  Ticket add(const std::string& user, Task task, RunJob run);
  /// For one that nobody waits for any more. If it runs, it is stopped.
  void withdraw(SubmissionId id);

  [[nodiscard]] bool has_waiting(const store::AmongLanguages& among) const;
  [[nodiscard]] store::QueueSize size() const;

  std::optional<Job> take(const store::AmongLanguages& among) override;
  void finish(const Job& job, JobResult result) override;
  /// Somebody is waiting, so it ends as JE at once. So does one that would be delayed.
  void fail(const Job& job, const std::string& reason) override;
  void put_back(const Job& job, Millis delay) override;

 private:
  struct Pending {
    std::string user;
    Job job;
    std::promise<Judgement> outcome;
    bool running = false, withdrawn = false;

    [[nodiscard]] bool waits_for(const store::AmongLanguages& among) const {
      return !running && (!among || contains(*among, job.task.language));
    }
  };

  void forget_withdrawn();

  mutable std::mutex mutex_;
  std::list<Pending> pending_;
  SubmissionId last_id_ = 0;
};

}  // namespace judge
