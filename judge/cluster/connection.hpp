#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <stop_token>

#include "judge/cluster/servers.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/text.hpp"
#include "judge/model/units.hpp"

namespace judge::cluster {

/// Paths; empty if not used. They are read anew for each connection.
struct SecurityFiles {
  std::string credentials, authority, certificate, key;
};

/// A call to the broker failed. The message names the cause and the remedy, and holds no secret.
struct BrokerError : Error {
  using Error::Error;
};

/// The broker answered, and refused.
struct BrokerRefusal : BrokerError {
  using BrokerError::BrokerError;
};

/// JetStream answered, and could not do what was asked.
struct JetStreamRefusal : BrokerRefusal {
  JetStreamRefusal(const std::string& what_failed, const std::string& advice)
      : BrokerRefusal{what_failed + "; " + advice}, cause{what_failed} {}

  std::string cause;  ///< The message without its advice.
};

struct NatsMessage {
  Strings subject;  ///< Split at the dots.
  std::string reply, data;
};

/// Destroying it unsubscribes, and waits until its handler has returned.
using Subscription = std::shared_ptr<void>;

/// One connection to one NATS server, which never reconnects; only this class sees libnats. No call waits for more than
/// a few seconds. It does not receive its own messages. Safe to use from any number of threads.
class Connection {
 public:
  struct Handles;

  /// Throws an InputError if one of them cannot be used.
  static void check(const SecurityFiles& files);

  /// Throws a BrokerError.
  Connection(const Server& server, const SecurityFiles& files, const std::stop_token& stop);

  /// Makes the calls under way return, and later ones fail.
  void close() noexcept;
  [[nodiscard]] bool is_open() const;
  /// Pings the server. If that fails, says what is wrong.
  [[nodiscard]] std::optional<std::string> fault() const;
  /// The other members of the server's cluster, as it has named them.
  [[nodiscard]] std::vector<Server> peers() const;
  [[nodiscard]] size_t largest_message() const;

  void publish(const std::string& subject, std::string_view data) noexcept;
  std::optional<NatsMessage> request(const std::string& subject, std::string_view data, Millis timeout);
  /// The handler must not throw. A connection that is lost receives nothing.
  [[nodiscard]] Subscription subscribe(const std::string& subject, size_t threads,
                                       const std::function<void(const NatsMessage&)>& handler);

  // A JetStream work queue, named like its stream. These throw a BrokerError.
  void ensure_stream(const std::string& stream, const std::string& subjects);
  void ensure_consumer(const std::string& stream, const std::string& name, const std::string& subject, Millis ack_wait);
  void purge(const std::string& stream);
  /// Deletes its consumers too. A stream that does not exist is no error.
  void delete_stream(const std::string& stream);
  /// Returns its sequence number.
  uint64_t enqueue(const std::string& subject, const std::string& data);
  /// The message with that number. Empty once it is acknowledged, or lost.
  std::optional<std::string> queued(const std::string& stream, uint64_t sequence);

  void remove(const std::string& stream, uint64_t sequence) noexcept;
  /// A message that is there, or comes within `wait`. It comes again, to anyone, unless it is kept alive or
  /// acknowledged in time.
  std::optional<NatsMessage> pull(const std::string& stream, const std::string& consumer, Millis wait = {});

 private:
  Server server_;
  std::shared_ptr<Handles> handles_;
};

}  // namespace judge::cluster
