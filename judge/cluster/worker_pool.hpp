#pragma once

#include "judge/cluster/remote_dispatcher.hpp"

namespace judge::cluster {

/// A daemon's workers on other machines. All that waits for the broker happens on threads of its own, so nothing that
/// the broker does holds the daemon up. Of several daemons on one NATS account, the one that has had it for longest
/// keeps it, and the others stand by.
class WorkerPool {
 public:
  /// Returns at once. `lease` is how long a silent worker keeps a job. Throws an InputError if the address or one of
  /// the files cannot be used.
  WorkerPool(Course& course, BrokerOptions options, Millis lease);
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  /// Puts back the jobs that are still out.
  ~WorkerPool();

  /// What is wrong with the broker now, with the remedy. Empty when all is well, and for the seconds that the first
  /// attempt may last. It never waits for the broker, and is safe to call from any thread.
  [[nodiscard]] std::optional<std::string> trouble() const;

  /// Sends out no more jobs, and returns when those that are out have come back, the broker is lost, or `give_up`
  /// fires.
  void drain(const std::stop_token& give_up);

 private:
  [[nodiscard]] bool other_daemon_has_priority() const;
  void take_account();
  void leave_account();
  void watch_account(const std::stop_token& stop);

  Course& course_;
  Millis lease_;
  CourseLanguages languages_;
  Broker broker_;
  TroubleLog account_trouble_;

  std::string claim_;  ///< Empty unless this daemon has the account.
  Subscription daemon_requests_;
  mutable std::mutex mutex_;  ///< For `trouble`: only `account_thread_` changes `dispatcher_`.
  std::unique_ptr<RemoteDispatcher> dispatcher_;
  std::jthread account_thread_;
};

}  // namespace judge::cluster
