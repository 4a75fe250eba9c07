#pragma once

#include <functional>
#include <memory>
#include <optional>

#include <stdexcept>
#include "judge/model/text.hpp"
#include "judge/model/units.hpp"

namespace judge::cluster {

using Log = std::function<void(const std::string&)>;

struct BrokerOptions {
  std::string url;  ///< May hold a user and password, or a token. Several are separated by commas.
  std::string credentials, authority, certificate, key;  ///< Files; empty if not used.
  Log log;
};

/// The broker did not do it. It may be restarting, so trying again later is right.
struct BrokerError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Message {
  Strings subject;  ///< Split at the dots.
  std::string reply, data;
};

/// A connection to NATS that mends itself; only this class sees libnats. Safe to use from any number of threads.
class Broker {
 public:
  /// Its handler is not running once it is destroyed.
  using Subscription = std::shared_ptr<void>;

  /// Throws a BrokerError if nothing answers, and an InputError if it is refused.
  explicit Broker(BrokerOptions options);
  Broker(const Broker&) = delete;
  Broker& operator=(const Broker&) = delete;
  ~Broker();

  /// It has given up, as when its credentials were revoked.
  [[nodiscard]] bool is_closed() const;
  [[nodiscard]] size_t largest_message() const;
  void log(const std::string& message) const;

  /// At most once: nobody may hear it.
  void tell(const std::string& subject, std::string_view data) noexcept;
  /// Empty if no answer came in time.
  std::optional<Message> ask(const std::string& subject, std::string_view data, Millis patience);
  /// Calls the handler on one of `threads` threads. What it throws is logged.
  [[nodiscard]] Subscription listen(const std::string& subject, size_t threads,
                                    std::function<void(const Message&)> handler);

  // A JetStream work queue, named like its stream. These throw a BrokerError.
  void ensure_queue(const std::string& stream, const std::string& subjects);
  void ensure_consumer(const std::string& stream, const std::string& name, const std::string& subject, Millis ack_wait);
  void purge(const std::string& stream);
  /// Returns its sequence number.
  uint64_t enqueue(const std::string& subject, const std::string& data);
  /// Empty once it is acknowledged, or lost.
  std::optional<std::string> queued(const std::string& stream, uint64_t sequence);
  void remove(const std::string& stream, uint64_t sequence) noexcept;

  /// A message that is waiting now. It comes again, to any worker, unless it is kept alive or acknowledged in time.
  std::optional<Message> pull(const std::string& stream, const std::string& consumer);
  void keep_alive(const Message& pulled) noexcept { tell(pulled.reply, "+WPI"); }
  void acknowledge(const Message& pulled) noexcept { tell(pulled.reply, "+ACK"); }
  static int64_t deliveries_of(const Message& pulled);

 private:
  struct Link;
  std::unique_ptr<Link> link_;
};

}  // namespace judge::cluster
