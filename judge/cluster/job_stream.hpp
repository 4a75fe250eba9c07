#pragma once

#include <set>

#include "judge/cluster/broker.hpp"

namespace judge::cluster {

/// The daemon's work queue in JetStream. It holds nothing that SQLite lacks, so a broken one is simply recreated. Safe
/// to use from any thread, but only one may call `check`.
class JobStream {
 public:
  /// A worker keeps a job through `ack_wait` of silence.
  JobStream(Broker& broker, Millis ack_wait);

  /// Sends a message all the way through, and recreates the stream if JetStream refuses that; its jobs are lost then.
  /// `queues` are those with jobs in them. Returns whether it works.
  bool check(std::set<std::string> queues);
  /// The last check has passed, and nothing has failed since.
  [[nodiscard]] bool works() const;
  /// Why the last check that had a connection failed, with the remedy.
  [[nodiscard]] std::optional<std::string> trouble() const { return trouble_.get(); }

  /// Returns its sequence number. Throws a BrokerError.
  uint64_t send(const std::string& queue, const std::string& notice);
  /// False once it is acknowledged, or lost. Throws a BrokerError.
  bool holds(uint64_t sequence, const std::string& lease);
  void remove(uint64_t sequence);

 private:
  [[nodiscard]] std::shared_ptr<Connection> connected() const;
  [[nodiscard]] bool has_consumer(const std::string& queue) const;
  void forget_last_check();
  void ensure_consumer(Connection& connection, const std::string& queue);
  void probe(Connection& connection, const std::set<std::string>& queues);
  void probe_or_recreate(Connection& connection, const std::set<std::string>& queues, bool has_jobs);

  Broker& broker_;
  Millis ack_wait_;
  TroubleLog trouble_;
  bool purged_ = false;
  std::optional<std::chrono::steady_clock::time_point> recreated_at_;

  std::mutex making_consumer_;
  mutable std::mutex mutex_;
  std::weak_ptr<Connection> working_connection_;  ///< The one over which the last check passed.
  std::set<std::string> queues_with_consumer_;
  std::optional<std::string> failed_queue_;  ///< Where `send` failed last. The next check tries it too.
};

}  // namespace judge::cluster
