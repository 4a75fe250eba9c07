#include "judge/cluster/broker.hpp"

#include "judge/cluster/waiting.hpp"

namespace judge::cluster {

using namespace std::chrono_literals;

Broker::Broker(BrokerOptions options)
    : options_{std::move(options)}, servers_{parse_servers(options_.url)}, trouble_{options_.log, "connected to NATS"} {
  Connection::check(options_.files);
  connecting_thread_ = std::jthread{[this](const std::stop_token& stop) { keep_connected(stop); }};
}

Broker::~Broker() { close(); }

void Broker::close() { connecting_thread_ = {}; }

std::optional<Message> Broker::first_refusal(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  attempted_.wait(lock, stop, [&] { return has_attempted_; });
  return first_refusal_;
}

bool Broker::record_attempt(std::optional<Message> refusal) {
  const std::scoped_lock lock{mutex_};
  if (has_attempted_) return false;
  has_attempted_ = true;
  first_refusal_ = std::move(refusal);
  attempted_.notify_all();
  return true;
}

std::shared_ptr<Connection> Broker::connection() const {
  const std::scoped_lock lock{mutex_};
  return connection_;
}

void Broker::log(const Message& message) const {
  if (options_.log) options_.log(message);
}

void Broker::publish(const std::string& subject, std::string_view data) const noexcept {
  if (const auto current = connection()) current->publish(subject, data);
}

std::optional<NatsMessage> Broker::request(const std::string& subject, std::string_view data, Millis timeout) const {
  const auto current = connection();
  return current ? current->request(subject, data, timeout) : std::nullopt;
}

Subscription Broker::subscribe(const std::string& subject, size_t threads,
                               std::function<void(const NatsMessage&)> handler) {
  const auto guarded = [this, unguarded = std::move(handler)](const NatsMessage& message) {
    try {
      unguarded(message);
    } catch (const std::exception& error) {
      log(prefixed("a message from NATS was dropped: ", message_of(error)));
    }
  };
  const std::scoped_lock lock{subscribers_mutex_};
  const auto subscriber =
      subscribers_.insert(subscribers_.end(), {.subject = subject, .threads = threads, .handler = guarded});
  if (const auto current = connection())
    subscriber->current = current->subscribe(subject, threads, subscriber->handler);
  const auto unsubscribe = [this, subscriber](void*) {
    const std::scoped_lock erasing{subscribers_mutex_};
    subscribers_.erase(subscriber);
  };
  return {&*subscriber, unsubscribe};
}

std::shared_ptr<Connection> Broker::connect(const std::stop_token& stop) {
  std::vector<Server> candidates = servers_;
  append(candidates, peers_);
  std::optional<Message> failure;
  std::optional<Message> refusal;
  for (const Server& server : candidates) {
    try {
      return std::make_shared<Connection>(server, options_.files, stop);
    } catch (const BrokerRefusal& error) {
      if (!refusal) refusal = message_of(error);
    } catch (const BrokerError& error) {
      if (!failure) failure = message_of(error);
    }
    if (stop.stop_requested()) break;
  }
  if (refusal) throw BrokerRefusal{*refusal};
  throw BrokerError{*failure};
}

void Broker::switch_to(const std::shared_ptr<Connection>& next) {
  const std::scoped_lock lock{subscribers_mutex_};
  {
    const std::scoped_lock switching{mutex_};
    connection_ = next;
  }
  if (next) largest_message_ = next->largest_message();
  for (Subscriber& subscriber : subscribers_)
    subscriber.current = next ? next->subscribe(subscriber.subject, subscriber.threads, subscriber.handler) : nullptr;
}

void Broker::wait_until_lost(Connection& watched, const std::stop_token& stop) {
  // A server may accept a connection only to end it at the first request, so one good ping proves nothing.
  constexpr int kPingsUntilTrusted = 3;
  const std::stop_callback on_stop{stop, [&] { watched.close(); }};
  for (int pings = 1;; ++pings) {
    const auto fault = watched.fault();
    if (stop.stop_requested()) return;
    if (fault) {
      trouble_.set(*fault);
      return;
    }
    if (pings == kPingsUntilTrusted) trouble_.clear();
    // A second until the next ping, in steps, so that a closed connection is noticed sooner.
    for (int step = 0; step < 10 && watched.is_open(); ++step) sleep_unless_stopped(stop, 100ms);
  }
}

Millis Broker::connect_until_lost(const std::stop_token& stop) {
  constexpr Millis kPause = 250ms;
  constexpr Millis kPauseAfterRefusal = 1s;
  Millis pause = kPause;
  std::shared_ptr<Connection> current;
  try {
    current = connect(stop);
    switch_to(current);
    record_attempt(std::nullopt);
    wait_until_lost(*current, stop);
    std::vector<Server> peers = current->peers();
    if (!peers.empty()) peers_ = std::move(peers);
  } catch (const BrokerRefusal& refusal) {
    const bool was_first = record_attempt(message_of(refusal));
    // The first is not logged: the caller of `first_refusal` may exit with it, and it would then be printed twice.
    if (was_first) return kPause;
    pause = kPauseAfterRefusal;
    if (!stop.stop_requested()) trouble_.set(message_of(refusal));
  } catch (const std::exception& error) {
    record_attempt(std::nullopt);
    if (!stop.stop_requested()) trouble_.set(message_of(error));
  }
  if (current) current->close();
  switch_to(nullptr);
  return pause;
}

void Broker::keep_connected(const std::stop_token& stop) {
  Millis pause = connect_until_lost(stop);
  while (!sleep_unless_stopped(stop, pause)) pause = connect_until_lost(stop);
}

}  // namespace judge::cluster
