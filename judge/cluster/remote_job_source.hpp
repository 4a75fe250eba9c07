#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <thread>

#include "judge/cluster/broker.hpp"
#include "judge/files/cache.hpp"
#include "judge/model/cluster.hpp"
#include "judge/worker/job.hpp"

namespace judge::cluster {

/// A worker's side: it pulls jobs in the worker's languages, keeps them alive, and brings their outcomes to the daemon.
class Courier final : public JobSource {
 public:
  /// Has the last word on each language that a job needs.
  using Takes = std::function<bool(const std::string& language, const std::stop_token& stop)>;

  Courier(Broker& broker, const Cache& cache, WorkerInfo self, Takes takes);

  /// Takes and declines languages as `worker` does from now on. Returns those that it no longer takes.
  Strings offer_languages(const WorkerInfo& worker);

  /// For `Workbench::Options::fetch`. Throws `sandbox::Cancelled` if the daemon stays away for a minute.
  void fetch(const Hash& content, const Fd& into);
  /// Tells the daemon to send no more.
  void leave();

  std::optional<Job> take(const std::stop_token& stop) override;
  void progress(const Job& job, const TestResult& test) override;
  void finish(const Job& job, JobResult result) override;
  void fail(const Job& job, const std::exception& error) override;
  void release(const Job& job) override;

 private:
  struct Held {
    NatsMessage delivery;
    std::string lease;
    std::stop_source give_way;
  };

  void expect(const std::string& queue);
  /// Empty if the daemon stays away.
  std::optional<std::string> insist(const std::string& subject, std::string_view data);
  std::optional<std::string> text_of(const Hash& content);
  std::shared_ptr<const Revision> revision_of(const Hash& manifest);
  std::optional<Job> accept(const NatsMessage& delivery, const std::stop_token& stop);
  void hand_back(const Job& job, const RemoteOutcome& outcome);
  void keep_watch(const std::stop_token& stop);

  Broker& broker_;
  const Cache& cache_;
  Takes takes_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  WorkerInfo self_;
  std::deque<std::string> promising_;  ///< Queues in which a job may be waiting.
  std::map<int64_t, Held> held_;       ///< By an id of our own: one lease can be delivered twice.
  int64_t last_id_ = 0;
  std::map<Hash, std::shared_ptr<const Revision>> revisions_;
  std::vector<Subscription> subscriptions_;
  std::jthread watchman_;
};

}  // namespace judge::cluster
