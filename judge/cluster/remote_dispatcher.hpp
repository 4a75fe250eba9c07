#pragma once

#include <set>
#include <thread>

#include "judge/cluster/course_languages.hpp"
#include "judge/cluster/file_server.hpp"
#include "judge/cluster/job_stream.hpp"
#include "judge/cluster/worker_registry.hpp"
#include "judge/service/course.hpp"

namespace judge::cluster {

/// Hands a daemon's jobs to workers on other machines, and their outcomes to its dispatcher. SQLite decides the order:
/// a job goes to the broker only when a slot is free for it.
class RemoteDispatcher {
 public:
  /// `lease` is how long a silent worker keeps a job.
  RemoteDispatcher(Course& course, Broker& broker, const CourseLanguages& languages, Millis lease);
  RemoteDispatcher(const RemoteDispatcher&) = delete;
  RemoteDispatcher& operator=(const RemoteDispatcher&) = delete;
  /// Puts back the jobs that are still out.
  ~RemoteDispatcher();

  /// What is wrong with JetStream.
  [[nodiscard]] std::optional<std::string> trouble() const { return stream_.trouble(); }

  /// Sends out no more jobs, and returns when those that are out have come back, the broker is lost, or `give_up`
  /// fires.
  void drain(const std::stop_token& give_up);

 private:
  /// A job that is out: it has been taken from the dispatcher, and its outcome has not come back.
  struct SentJob {
    Job job;
    std::string queue;
    FileServer::ServedFile task, manifest;
    std::optional<uint64_t> sequence;             ///< Its number in the stream, while it is known to be there.
    std::map<std::string, std::string> outcomes;  ///< What has arrived so far, by `OutcomePiece::run`.
  };

  /// Needs the lock.
  [[nodiscard]] CountByQueue jobs_by_queue() const;
  bool has_jobs_out();
  std::set<std::string> queues_in_use();
  /// Changes the job under the lock, if it is still out.
  void update_sent(const std::string& lease, const std::function<void(SentJob&)>& change);
  /// Logs at most once a minute.
  void log_rarely(const Message& message);

  std::optional<Job> job_for_free_slot();
  void send(const Job& job);
  void leave_for_newer_worker(const Job& job);
  void send_jobs(const std::stop_token& stop);

  void on_heartbeat(const NatsMessage& message);
  void on_progress(const NatsMessage& message);
  void on_outcome(const NatsMessage& message);
  void record_outcome(const Job& job, const std::string& json);

  /// Takes the matching jobs off the broker and their workers, and puts them back in the dispatcher's queue.
  void withdraw_if(const std::function<bool(const SentJob&)>& matches);
  void withdraw(const Job& job);
  void withdraw_lost_jobs();
  void withdraw_jobs_without_worker();
  void watch_stream(const std::stop_token& stop);
  void watch_jobs(const std::stop_token& stop);

  Dispatcher& dispatcher_;
  const CourseLanguages& languages_;
  Broker& broker_;
  Millis lease_;
  Millis upkeep_interval_;  ///< Between two checks of the stream, and between two saves of the workers.
  WorkerRegistry workers_;
  FileServer files_;
  FileServer::ServedFile definitions_;
  JobStream stream_;

  std::mutex mutex_;
  std::map<std::string, SentJob> sent_;  ///< By lease.
  size_t reserved_slots_ = 0;            ///< Those for which a job is being looked for.

  std::atomic<Time> last_logged_at_;

  std::vector<Subscription> subscriptions_;
  std::vector<std::jthread> senders_;
  std::jthread job_watcher_, stream_watcher_;
};

}  // namespace judge::cluster
