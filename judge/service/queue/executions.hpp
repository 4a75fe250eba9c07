#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <set>

#include "judge/service/listeners.hpp"
#include "judge/service/queue/job_queue.hpp"
#include "judge/store/database.hpp"

namespace judge {

/// The stored executions that have not finished. Which of them are running is known only here, so after a restart all
/// are waiting again.
class Executions final : public JobQueue {
 public:
  Executions(store::Database& database, Log log) : database_{database}, log_{std::move(log)} {}

  /// Until then, none is given out. Each result is kept for so long.
  void open(Millis keep) { keep_ = keep; }
  [[nodiscard]] bool is_open() const { return keep_.load() > Millis::zero(); }

  [[nodiscard]] bool has_waiting(const store::AmongLanguages& among);
  [[nodiscard]] std::set<int64_t> running() const;
  [[nodiscard]] store::QueueSize size() const;
  /// How many have ended as an internal error since the start.
  [[nodiscard]] size_t failed() const { return failed_; }

  std::optional<Job> take(const store::AmongLanguages& among) override;
  void finish(const Job& job, JobResult result) override;
  void fail(const Job& job, const std::string& reason) override;
  void put_back(const Job& job, Millis delay) override;

  /// Each hears of one whose result has been stored.
  Listeners<const ExecuteJob&> on_finished;

 private:
  /// Of one that has been given out.
  struct Attempt {
    bool running = false;
    Time not_before;
    int64_t failures = 0;
  };

  /// Needs the lock, so that one that finishes meanwhile is either running here or finished in the database.
  std::optional<int64_t> next_ready(const store::AmongLanguages& among);

  store::Database& database_;
  Log log_;
  std::atomic<Millis> keep_ = Millis::zero();
  std::atomic<size_t> failed_ = 0;
  mutable std::mutex mutex_;
  std::map<int64_t, Attempt> attempts_;
};

}  // namespace judge
