#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include <atomic>
#include "judge/service/catalog.hpp"
#include "judge/service/events.hpp"
#include "judge/service/trials.hpp"
#include "judge/store/queue.hpp"
#include "judge/worker/job.hpp"

namespace judge {

/// Hands the store's jobs to this process's workers and stores their results. It keeps their leases alive, and brings
/// back the jobs of workers and processes that are gone.
class Dispatcher final : public JobSource {
 public:
  /// A job ends as JE when it has failed this often, or has taken its process down with it that often.
  static constexpr int64_t kMaxFailures = 3;
  static constexpr int64_t kMaxAttempts = 25;

  struct Options {
    bool daemon = false;  ///< A command runs only the jobs that are reserved for it, and the daemon all others.
    Millis lease = std::chrono::seconds{30};
    std::function<void(const std::string&)> log;
  };

  Dispatcher(store::Database& database, Catalog& catalog, Options options);

  /// What new jobs are to be reserved for.
  [[nodiscard]] std::optional<store::RunnerId> runner() const;
  [[nodiscard]] Events& events() { return events_; }
  [[nodiscard]] Trials& trials() { return trials_; }

  /// To be called after jobs were added.
  void wake();
  /// The same for jobs that judge: feedback under way is put back, so that it delays no verdict.
  void make_way();
  /// Brings back abandoned jobs. It also happens every second by itself.
  void recover();
  /// Why no job can be finished at the moment, such as a full disk. Jobs wait, and get no verdict from it.
  [[nodiscard]] std::optional<std::string> obstacle() const;

  /// Since the start.
  [[nodiscard]] std::map<Verdict, uint64_t> verdicts_given() const;

  /// From now on this process's own workers get only these; the other jobs are for workers elsewhere.
  void keep_to(std::function<Strings()> languages) { own_languages_ = std::move(languages); }
  /// A job, if there is one now; a failure becomes the obstacle. It comes back as one from `take` does.
  std::optional<Job> poll(const store::AmongLanguages& among);
  /// Calls `attempt` whenever there may be new jobs, until it returns one or `stop` fires.
  std::optional<Job> await(const std::function<std::optional<Job>()>& attempt, const std::stop_token& stop);

  /// Like `release`, and it is not given out again for a while.
  void postpone(const Job& job, Millis delay);

  std::optional<Job> take(const std::stop_token& stop) override;
  void progress(const Job& job, const TestResult& test) override;
  void finish(const Job& job, Judgement judgement) override;
  void explained(const Job& job, const Feedback& feedback) override;
  void fail(const Job& job, const std::exception& error) override;
  void release(const Job& job) override;

 private:
  std::optional<Job> take_stored(const store::AmongLanguages& among);
  void load(Job& job, const store::LeasedJob& leased);
  void give_up(const Job& job, const std::string& reason);
  void put_back(const Job& job, bool failed, Millis delay);
  void let_go(const Job& job);
  void note_obstacle(const std::exception& error);
  void keep_watch(const std::stop_token& stop);

  store::Database& database_;
  Catalog& catalog_;
  Options options_;
  store::Presence presence_;
  Events events_;
  Trials trials_;
  std::function<Strings()> own_languages_;
  std::atomic<unsigned> takes_ = 0;

  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  uint64_t wakes_ = 0;
  std::map<std::string, int64_t> held_;                 ///< Jobs by their lease.
  std::map<std::string, std::stop_source> explaining_;  ///< The same for feedback.
  std::string obstacle_;
  Time obstacle_seen_;
  std::map<Verdict, uint64_t> verdicts_given_;
  std::jthread watchman_;
};

}  // namespace judge
