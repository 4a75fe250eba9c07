#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <thread>

#include "judge/cluster/broker.hpp"
#include "judge/cluster/heartbeat.hpp"
#include "judge/files/cache.hpp"
#include "judge/model/bounded_cache.hpp"
#include "judge/worker/job.hpp"

namespace judge::cluster {

/// A worker's side: it pulls jobs in the worker's languages, keeps them alive, and sends their outcomes to the daemon.
class RemoteJobSource final : public JobSource {
 public:
  /// Asked about each language that a job needs, before the job is taken.
  using TakesLanguage = std::function<bool(const std::string& language, const std::stop_token& stop)>;

  RemoteJobSource(Broker& broker, const Cache& cache, Heartbeat heartbeat, TakesLanguage takes_language);

  /// Takes and declines languages as `heartbeat` says from now on. Returns those that it no longer takes.
  Strings update_languages(const Heartbeat& heartbeat);

  /// For `Judgehost::Options::fetch`. Throws `sandbox::Cancelled` if the daemon stays away for a minute.
  void fetch(const Hash& content, const Fd& into);
  /// Tells the daemon to send no more.
  void leave();

  std::optional<Job> take(const std::stop_token& stop) override;
  void progress(const Job& job, const TestResult& test) override;
  void finish(const Job& job, JobResult result) override;
  void fail(const Job& job, const std::exception& error) override;
  void release(const Job& job) override;

 private:
  /// A job that was pulled from JetStream, and is not yet acknowledged.
  struct HeldJob {
    std::string reply_subject;
    std::string lease;
    std::stop_source give_way;
  };

  /// Needs the lock.
  void send_heartbeat();
  void send_heartbeats(const std::stop_token& stop);
  bool is_leaving();
  void mark_ready(const std::string& queue);
  void interrupt(const std::string& lease);

  /// Empty once `stop` fires.
  std::optional<std::string> wait_for_ready_queue(const std::stop_token& stop);
  /// Empty if the job cannot run here; it has been handed back then.
  std::optional<Job> accept(const NatsMessage& delivery, const std::stop_token& stop);
  /// A job with only an id, which is kept alive from now on.
  Job hold(const NatsMessage& delivery);
  void set_lease(Job& job, const std::string& lease);
  /// Throws `sandbox::Cancelled` if the job is to be released.
  void load_task(Job& job, const Hash& content, const std::stop_token& stop);
  /// A language that the problem's checker, interactor or grader needs, and this worker does not take.
  std::optional<std::string> lacking_language(const Revision& revision, const std::stop_token& stop);

  /// Empty if the daemon stays away.
  std::optional<std::string> request_with_retries(const std::string& subject, std::string_view data = "");
  /// Throws `sandbox::Cancelled` if the daemon stays away, or no longer has it because the job is no longer wanted.
  std::string fetch_text(const Hash& content);

  /// Returns false if the daemon stays away.
  bool send_outcome(const std::string& lease, const RemoteOutcome& outcome);
  void hand_back(const Job& job, const RemoteOutcome& outcome);

  Broker& broker_;
  const Cache& cache_;
  TakesLanguage takes_language_;
  BoundedCache<Hash, std::shared_ptr<const Revision>> revisions_;  ///< By the hash of the manifest.

  std::mutex mutex_;
  std::condition_variable_any queue_ready_;
  Heartbeat heartbeat_;                   ///< Its name and `course_languages` never change, and need no lock.
  std::deque<std::string> ready_queues_;  ///< Those in which a job may be waiting.
  std::map<int64_t, HeldJob> held_;       ///< By an id of our own: one lease can be delivered twice.
  int64_t last_id_ = 0;

  std::vector<Subscription> subscriptions_;
  std::jthread heartbeat_thread_;
};

}  // namespace judge::cluster
