#include "judge/cluster/broker.hpp"

#include <utility>

#include "judge/cluster/waiting.hpp"

namespace judge::cluster {

using namespace std::chrono_literals;

Broker::Broker(BrokerOptions options)
    : options_{std::move(options)}, servers_{parse_servers(options_.url)}, trouble_{options_.log, "connected to NATS"} {
  Connection::check(options_.files);
  keeper_ = std::jthread{[this](const std::stop_token& stop) { keep_connected(stop); }};
}

Broker::~Broker() { close(); }

void Broker::close() { keeper_ = {}; }

std::optional<Message> Broker::first_refusal(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  attempted_.wait(lock, stop, [&] { return has_attempted_; });
  return first_refusal_;
}

bool Broker::note_attempt(std::optional<Message> refusal) {
  const std::scoped_lock lock{mutex_};
  if (std::exchange(has_attempted_, true)) return false;
  first_refusal_ = std::move(refusal);
  attempted_.notify_all();
  return true;
}

std::shared_ptr<Connection> Broker::connection() const {
  const std::scoped_lock lock{mutex_};
  return connection_;
}

void Broker::log(const std::string& message) const {
  if (options_.log) options_.log(message);
}

void Broker::tell(const std::string& subject, std::string_view data) const noexcept {
  if (const auto current = connection()) current->tell(subject, data);
}

std::optional<NatsMessage> Broker::ask(const std::string& subject, std::string_view data, Millis patience) const {
  const auto current = connection();
  return current ? current->ask(subject, data, patience) : std::nullopt;
}

Subscription Broker::listen(const std::string& subject, size_t threads,
                            std::function<void(const NatsMessage&)> handler) {
  const auto guarded = [this, own = std::move(handler)](const NatsMessage& message) {
    try {
      own(message);
    } catch (const std::exception& error) {
      log(std::string{"a message from NATS was dropped: "} + error.what());
    }
  };
  const std::scoped_lock lock{listeners_mutex_};
  const auto listener =
      listeners_.insert(listeners_.end(), {.subject = subject, .threads = threads, .handler = guarded});
  if (const auto current = connection()) listener->current = current->listen(subject, threads, listener->handler);
  return {&*listener, [this, listener](void*) {
            const std::scoped_lock erasing{listeners_mutex_};
            listeners_.erase(listener);
          }};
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

void Broker::use(const std::shared_ptr<Connection>& fresh) {
  const std::scoped_lock lock{listeners_mutex_};
  {
    const std::scoped_lock switching{mutex_};
    connection_ = fresh;
  }
  if (fresh) largest_message_ = fresh->largest_message();
  for (Listener& listener : listeners_)
    listener.current = fresh ? fresh->listen(listener.subject, listener.threads, listener.handler) : nullptr;
}

/// Returns when it is lost.
void Broker::watch(Connection& watched, const std::stop_token& stop) {
  // A server that takes a connection only to end it at the first request has not been mended.
  constexpr int kProbation = 2;
  const std::stop_callback hang_up{stop, [&] { watched.close(); }};
  for (int seconds = 0;; ++seconds) {
    const auto fault = watched.fault();
    if (stop.stop_requested()) return;
    if (fault) {
      trouble_.set(*fault);
      return;
    }
    if (seconds == kProbation) trouble_.clear();
    for (int tenth = 0; tenth < 10 && watched.is_open(); ++tenth) wait_until(stop, 100ms);
  }
}

void Broker::keep_connected(const std::stop_token& stop) {
  Millis pause{};
  do {
    pause = 250ms;
    std::shared_ptr<Connection> fresh;
    try {
      fresh = connect(stop);
      use(fresh);
      note_attempt({});
      watch(*fresh, stop);
      if (auto peers = fresh->peers(); !peers.empty()) peers_ = std::move(peers);
    } catch (const std::exception& error) {
      const bool refused = dynamic_cast<const BrokerRefusal*>(&error) != nullptr;
      const bool first = note_attempt(refused ? std::optional{message_of(error)} : std::nullopt);
      if (refused && first) continue;  // The caller may end with it, and would then have said it twice.
      if (refused) pause = 1s;
      if (!stop.stop_requested()) trouble_.set(message_of(error));
    }
    if (fresh) fresh->close();
    use(nullptr);
  } while (!wait_until(stop, pause));
}

}  // namespace judge::cluster
