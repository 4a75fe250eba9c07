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
class Foreman {
 public:
  /// `lease` is how long a silent worker keeps a job.
  Foreman(Course& course, Broker& broker, const CourseLanguages& languages, Millis lease);
  Foreman(const Foreman&) = delete;
  Foreman& operator=(const Foreman&) = delete;
  /// Puts back the jobs that are still out.
  ~Foreman();

  /// What is wrong with JetStream.
  [[nodiscard]] std::optional<std::string> trouble() const { return stream_.trouble(); }

  /// Sends out no more jobs, and returns when those that are out have come back, the broker is lost, or `impatience`
  /// fires.
  void drain(const std::stop_token& impatience);

 private:
  struct Out {
    Job job;
    std::string queue;
    Supply::Offer task, manifest;
    uint64_t sequence = 0;                     ///< 0 until the broker has it.
    std::map<std::string, std::string> parts;  ///< Of its outcome so far, for each run of it.
  };

  /// Needs the lock.
  [[nodiscard]] Roll::ByQueue jobs_by_queue() const;
  std::optional<Job> job_for_free_slot();
  void send_out(const Job& job);
  void hold_back(const Job& job);
  void send_out_all(const std::stop_token& stop);
  /// Logs at most once a minute.
  void complain(const std::string& message);

  void on_worker(const NatsMessage& message);
  void on_progress(const NatsMessage& message);
  void on_outcome(const NatsMessage& message);
  void settle(const Job& job, const std::string& text);

  /// Puts back the jobs that fit, and takes them off the broker.
  void call_back(const std::function<bool(const Out&)>& wanted);
  std::set<std::string> queues_in_use();
  void look_for_lost_jobs();
  void keep_checking(const std::stop_token& stop);
  void keep_watch(const std::stop_token& stop);

  Dispatcher& dispatcher_;
  const CourseLanguages& languages_;
  Broker& broker_;
  Millis lease_;
  Roll roll_;
  Supply supply_;
  Supply::Offer definitions_;
  JobStream stream_;

  std::mutex mutex_;
  std::map<std::string, Out> out_;  ///< By lease.
  size_t claimed_ = 0;              ///< Slots for which a job is being looked for.

  std::atomic<Time> complained_at_;

  std::vector<Subscription> subscriptions_;
  std::vector<std::jthread> senders_;
  std::jthread watchman_, checker_;
};

}  // namespace judge::cluster
