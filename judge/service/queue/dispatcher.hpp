#pragma once

#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "judge/service/queue/events.hpp"
#include "judge/service/queue/executions.hpp"
#include "judge/service/queue/stored_jobs.hpp"
#include "judge/service/queue/trials.hpp"
#include "judge/service/queue/turns.hpp"

namespace judge {

/// Hands stored jobs, trials and executions to workers, and their results back to the queue that they came from. It
/// keeps leases alive, and brings back the jobs of workers and processes that are gone.
///
/// In a daemon, a long job gives way between two tests to those who wait, and later goes on where it stopped.
class Dispatcher final : public JobSource {
 public:
  using Options = StoredJobs::Options;

  Dispatcher(store::Database& database, Catalog& catalog, const Cache& cache, Options options);

  /// What new jobs are to be reserved for.
  [[nodiscard]] std::optional<store::RunnerId> runner() const { return stored_.runner(); }
  [[nodiscard]] Events& events() { return events_; }
  [[nodiscard]] Trials& trials() { return trials_; }
  [[nodiscard]] Executions& executions() { return executions_; }

  /// To be called after jobs were added.
  void wake();
  /// The same for jobs that judge: feedback under way is put back, so that it delays no verdict.
  void wake_and_preempt_feedback();
  /// Brings back abandoned jobs. It also happens every second by itself.
  void recover();
  /// Why no job can be finished at the moment, such as a full disk. Jobs wait, and get no verdict from it.
  [[nodiscard]] std::optional<std::string> obstacle() const;

  /// Since the start.
  [[nodiscard]] std::map<Verdict, uint64_t> verdicts_given() const { return stored_.verdicts_given(); }

  /// From now on this process's own workers get only these; the other jobs are for workers elsewhere.
  void keep_to(std::function<Strings()> languages) { own_languages_ = std::move(languages); }
  /// A job, if there is one now; a failure becomes the obstacle. It comes back as one from `take` does.
  std::optional<Job> poll(const store::AmongLanguages& among, const store::AmongLanguages& for_executions);
  /// Calls `attempt` whenever there may be new jobs, until it returns one or `stop` fires.
  std::optional<Job> await(const std::function<std::optional<Job>()>& attempt, const std::stop_token& stop);

  /// Like `release` for a job that its worker could not run. It is not given out again for a while.
  void strand(const Job& job, const std::string& reason);
  /// Those reasons, by revision, until a job of that revision has been finished.
  [[nodiscard]] std::map<Hash, std::string> stranded_revisions() const;

  std::optional<Job> take(const std::stop_token& stop) override;
  void progress(const Job& job, const TestResult& test) override;
  void finish(const Job& job, JobResult result) override;
  void fail(const Job& job, const std::exception& error) override;
  void release(const Job& job) override;

 private:
  struct Held {
    int64_t id = 0;  ///< 0 for a trial or an execution.
    Turns::Side side = Turns::Side::Course;
    std::chrono::steady_clock::time_point since = std::chrono::steady_clock::now();
    bool explains = false;
    std::stop_source give_way;
    TimeSlice slice;
    bool gives_way = false;  ///< Between two tests.
  };

  JobQueue& queue_of(const Job& job);
  std::array<JobQueue*, 3> queues_in_turn(Turns::Side first);
  /// Whether a trial waits for a slot that can run these, or executions do and have none.
  bool others_wait(const store::AmongLanguages& among);
  /// Runs `step`, which tells the job's queue of its end. If that fails, the job comes back when its lease runs out.
  void hand_back(const Job& job, const std::function<void(JobQueue&)>& step);
  void let_go(const Job& job);
  /// Notes a test of a job in a daemon. Returns the job's slice if that has lasted long enough to be ended.
  std::optional<TimeSlice> note_test(const Job& job, const TestResult& test);
  void ask_to_give_way(const Job& job);
  /// The tests that it has run, if it is giving way.
  std::vector<TestResult> tests_to_keep(const Job& job);
  void stop_lost_jobs(const std::map<std::string, int64_t>& jobs);
  void note_obstacle(const std::exception& error);
  void keep_watch(const std::stop_token& stop);

  const Cache& cache_;
  Options options_;
  Events events_;
  StoredJobs stored_;
  Trials trials_;
  Executions executions_;
  std::function<Strings()> own_languages_;

  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  uint64_t wakes_ = 0;
  std::map<std::string, Held> held_;  ///< By lease.
  Turns turns_;
  bool trials_go_first_ = false;
  std::map<Hash, std::string> stranded_;
  std::string obstacle_;
  Time obstacle_seen_;
  std::jthread lease_keeper_;
};

}  // namespace judge
