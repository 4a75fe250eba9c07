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

/// Keeps a connection to NATS on a thread of its own: it gives up one that falls silent, and never stops trying for a
/// new one. Subscriptions carry over. Safe to use from any number of threads.
class Broker {
 public:
  /// Returns at once. Throws an InputError if the address or one of the files cannot be used.
  explicit Broker(BrokerOptions options);
  Broker(const Broker&) = delete;
  Broker& operator=(const Broker&) = delete;
  ~Broker();

  /// Waits until each server has been tried once, or `stop` fires. Says why, if that ended in a refusal.
  std::optional<Message> first_refusal(const std::stop_token& stop);
  /// For good. The calls under way return.
  void close();

  /// Null while there is none.
  [[nodiscard]] std::shared_ptr<Connection> connection() const;
  /// Why there is no sound connection, with the remedy. Empty also while the first attempt lasts.
  [[nodiscard]] std::optional<std::string> trouble() const { return trouble_.get(); }
  /// As the last server stated it.
  [[nodiscard]] size_t largest_message() const { return largest_message_; }
  [[nodiscard]] const Log& logger() const { return options_.log; }
  void log(const std::string& message) const;

  /// At most once: nobody may hear it.
  void tell(const std::string& subject, std::string_view data) const noexcept;
  /// Empty if no answer came in time.
  [[nodiscard]] std::optional<NatsMessage> ask(const std::string& subject, std::string_view data,
                                               Millis patience) const;
  /// Calls the handler on one of `threads` threads. What it throws is logged. It must not outlive the broker.
  [[nodiscard]] Subscription listen(const std::string& subject, size_t threads,
                                    std::function<void(const NatsMessage&)> handler);

 private:
  struct Listener {
    std::string subject;
    size_t threads = 1;
    std::function<void(const NatsMessage&)> handler;
    Subscription current;
  };

  /// Throws a BrokerError.
  std::shared_ptr<Connection> connect(const std::stop_token& stop);
  void use(const std::shared_ptr<Connection>& fresh);
  void watch(Connection& watched, const std::stop_token& stop);
  /// Returns whether it was the first.
  bool note_attempt(std::optional<Message> refusal);
  void keep_connected(const std::stop_token& stop);

  BrokerOptions options_;
  std::vector<Server> servers_, peers_;
  TroubleLog trouble_;
  std::atomic<size_t> largest_message_ = kMiB;

  mutable std::mutex mutex_;
  std::condition_variable_any attempted_;
  std::shared_ptr<Connection> connection_;
  bool has_attempted_ = false;
  std::optional<Message> first_refusal_;

  std::mutex listeners_mutex_;  ///< Held while handlers are waited for, so they must not need it.
  std::list<Listener> listeners_;
  std::jthread keeper_;
};

}  // namespace judge::cluster
