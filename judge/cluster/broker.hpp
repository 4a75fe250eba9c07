#pragma once

#include <condition_variable>
#include <list>
#include <thread>

#include "judge/cluster/connection.hpp"
#include "judge/cluster/trouble_log.hpp"

namespace judge::cluster {

struct BrokerOptions {
  std::string url;  ///< See `parse_servers`.
  SecurityFiles files;
  Log log;
};

/// Keeps a connection to NATS on a thread of its own: it drops one that stops answering, and never stops trying to make
/// a new one. Subscriptions carry over to the new one. Safe to use from any number of threads.
class Broker {
 public:
  /// Returns at once. Throws an InputError if the address or one of the files cannot be used.
  explicit Broker(BrokerOptions options);
  Broker(const Broker&) = delete;
  Broker& operator=(const Broker&) = delete;
  ~Broker();

  /// Waits until each server has been tried once, or `stop` fires. Says why, if that ended in a refusal.
  std::optional<Message> first_refusal(const std::stop_token& stop);
  /// Disconnects, and does not connect again. The calls under way return.
  void close();

  /// Null while there is none.
  [[nodiscard]] std::shared_ptr<Connection> connection() const;
  /// Why there is no working connection, with the remedy. Empty also while the first attempt lasts.
  [[nodiscard]] std::optional<std::string> trouble() const { return trouble_.get(); }
  /// The limit on the size of a message, as the last server stated it.
  [[nodiscard]] size_t largest_message() const { return largest_message_; }
  [[nodiscard]] const Log& logger() const { return options_.log; }
  void log(const Message& message) const;

  /// Delivers it at most once: it is lost if there is no connection or no subscriber.
  void publish(const std::string& subject, std::string_view data) const noexcept;
  /// Empty if no answer came in time.
  [[nodiscard]] std::optional<NatsMessage> request(const std::string& subject, std::string_view data,
                                                   Millis timeout) const;
  /// Calls the handler on one of `threads` threads. What it throws is logged. The subscription must not outlive the
  /// broker.
  [[nodiscard]] Subscription subscribe(const std::string& subject, size_t threads,
                                       std::function<void(const NatsMessage&)> handler);

 private:
  struct Subscriber {
    std::string subject;
    size_t threads = 1;
    std::function<void(const NatsMessage&)> handler;
    Subscription current;
  };

  /// Throws a BrokerError.
  std::shared_ptr<Connection> connect(const std::stop_token& stop);
  /// Moves the subscriptions to `next`, which may be null.
  void switch_to(const std::shared_ptr<Connection>& next);
  void wait_until_lost(Connection& watched, const std::stop_token& stop);
  /// Returns whether it was the first.
  bool record_attempt(std::optional<Message> refusal);
  /// Returns how long to wait before the next attempt.
  Millis connect_until_lost(const std::stop_token& stop);
  void keep_connected(const std::stop_token& stop);

  BrokerOptions options_;
  std::vector<Server> servers_;
  std::vector<Server> peers_;  ///< The other members of the cluster, as the last server named them.
  TroubleLog trouble_;
  std::atomic<size_t> largest_message_ = kMiB;

  mutable std::mutex mutex_;
  std::condition_variable_any attempted_;
  std::shared_ptr<Connection> connection_;
  bool has_attempted_ = false;
  std::optional<Message> first_refusal_;

  std::mutex subscribers_mutex_;  ///< Held while waiting for handlers to return, so they must not lock it.
  std::list<Subscriber> subscribers_;
  std::jthread connecting_thread_;
};

}  // namespace judge::cluster
