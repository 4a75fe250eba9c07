#pragma once

#include "judge/store/queue.hpp"
#include "judge/worker/job.hpp"

namespace judge {

/// Where jobs wait for the dispatcher. Each that is taken comes back through one of the other three. Safe to use from
/// any thread.
class JobQueue {
 public:
  virtual ~JobQueue() = default;

  /// The next that is ready, if there is one now.
  virtual std::optional<Job> take(const store::AmongLanguages& among) = 0;
  virtual void finish(const Job& job, JobResult result) = 0;
  /// The judge failed at it. It is tried again, or ends as JE.
  virtual void fail(const Job& job, const std::string& reason) = 0;
  /// It is given out again after `delay`.
  virtual void put_back(const Job& job, Millis delay) = 0;
};

}  // namespace judge
