#pragma once

#include <map>
#include <mutex>

#include "judge/service/problems/catalog.hpp"
#include "judge/service/queue/job_queue.hpp"

namespace judge {

/// A job's time on a slot so far.
struct TimeSlice {
  store::AmongLanguages among;  ///< What that slot can run.
  Time began;
  std::vector<TestResult> tests;
};

/// The jobs in the database, as far as they are this process's to run.
class StoredJobs final : public JobQueue {
 public:
  /// A job ends as JE when it has failed this often, or has taken its process down with it that often.
  static constexpr int64_t kMaxFailures = 3;
  static constexpr int64_t kMaxAttempts = 25;

  /// How long a job keeps its slot from a more urgent one, and from another user's that is as urgent.
  static constexpr Millis kShortSlice{1000};
  static constexpr Millis kLongSlice{5000};

  struct Options {
    bool daemon = false;  ///< A command runs only the jobs that are reserved for it, and the daemon all others.
    Millis lease = std::chrono::seconds{30};
    Log log;
  };

  /// `on_ended` hears of a job that ends before anyone has got it.
  StoredJobs(store::Database& database, Catalog& catalog, Options options, std::function<void(SubmissionId)> on_ended);

  /// What new jobs are to be reserved for.
  [[nodiscard]] std::optional<store::RunnerId> runner() const;
  /// Since the start.
  [[nodiscard]] std::map<Verdict, uint64_t> verdicts_given() const;

  std::optional<Job> take(const store::AmongLanguages& among) override;
  void finish(const Job& job, JobResult result) override;
  void fail(const Job& job, const std::string& reason) override;
  void put_back(const Job& job, Millis delay) override;

  /// Whether it has got further than before, and has held its slot for long enough while others wait.
  bool should_give_way(const Job& job, const TimeSlice& slice, bool others_wait);
  /// Like `put_back`, and it goes on from these results.
  void set_aside(const Job& job, const std::vector<TestResult>& tests);

  /// `jobs` are ids by their leases.
  void renew(const std::map<std::string, int64_t>& jobs);
  /// Those of the leases whose job has been withdrawn, replaced or given to another.
  Strings lost(const std::map<std::string, int64_t>& jobs);
  /// Brings back the jobs of workers and processes that are gone or suspended. Returns whether there were any.
  bool recover();

 private:
  void load(Job& job, const store::LeasedJob& leased);
  void store_result(const Job& job, Judgement judgement);
  void store_result(const Job& job, const Feedback& feedback);
  void give_up(const Job& job, const std::string& reason);

  store::Database& database_;
  Catalog& catalog_;
  Options options_;
  std::function<void(SubmissionId)> on_ended_;
  store::Presence presence_;
  mutable std::mutex mutex_;
  std::map<Verdict, uint64_t> verdicts_given_;
};

}  // namespace judge
