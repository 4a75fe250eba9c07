#pragma once

#include <future>
#include <list>
#include <mutex>

#include "judge/worker/job.hpp"

namespace judge {

/// Runs that do not count, and so are never stored. Safe to use from any thread.
class Trials {
 public:
  struct Ticket {
    SubmissionId id = 0;  ///< Negative. `Events` tells of its end under this.
    std::shared_future<Judgement> outcome;
  };

  /// Throws an InputError if one of the user's is running.
  Ticket add(const std::string& user, Task task);
  /// The oldest that waits, in one of the languages if any are named.
  std::optional<Job> take(const std::optional<Strings>& languages);
  void put_back(const Job& job);
  void finish(const Job& job, Judgement judgement);

 private:
  struct Pending {
    std::string user;
    Job job;
    std::promise<Judgement> outcome;
    bool running = false;
  };

  std::mutex mutex_;
  std::list<Pending> pending_;
  SubmissionId last_id_ = 0;
};

}  // namespace judge
