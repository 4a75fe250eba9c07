#include "judge/cluster/worker_pool.hpp"

#include "judge/cluster/protocol.hpp"
#include "judge/cluster/waiting.hpp"
#include "judge/files/hash.hpp"
#include "judge/wire/json.hpp"

namespace judge::cluster {

using namespace std::chrono_literals;

WorkerPool::WorkerPool(Course& course, BrokerOptions options, Millis lease)
    : course_{course},
      lease_{lease},
      languages_{course.judgehost},
      broker_{std::move(options)},
      account_trouble_{broker_.logger(), "this daemon has the NATS account now"},
      account_thread_{[this](const std::stop_token& stop) { watch_account(stop); }} {}

WorkerPool::~WorkerPool() {
  account_thread_.request_stop();
  broker_.close();  // Wakes the threads that wait for the broker, before they are joined.
}

std::optional<std::string> WorkerPool::trouble() const {
  if (auto cause = broker_.trouble()) return cause;
  if (auto cause = account_trouble_.get()) return cause;
  const std::scoped_lock lock{mutex_};
  return dispatcher_ ? dispatcher_->trouble() : std::nullopt;
}

void WorkerPool::drain(const std::stop_token& give_up) {
  account_thread_ = {};
  if (dispatcher_) dispatcher_->drain(give_up);
}

// A daemon of release 1.0 has an empty claim, which sorts first, as it should: it would never stand by.
bool WorkerPool::other_daemon_has_priority() const {
  const auto other = find_daemon(broker_);
  if (!other) return false;
  return claim_.empty() || other->claim < claim_;
}

void WorkerPool::take_account() {
  auto dispatcher = std::make_unique<RemoteDispatcher>(course_, broker_, languages_, lease_);
  const DaemonInfo self{.claim = format_time(now()) + " " + random_hex(8), .languages = languages_.hash()};
  daemon_requests_ = broker_.subscribe(
      kDaemonSubject, /*threads=*/1,
      [this, answer = to_json(self)](const NatsMessage& request) { broker_.publish(request.reply, answer); });
  claim_ = self.claim;
  const std::scoped_lock lock{mutex_};
  dispatcher_ = std::move(dispatcher);
}

void WorkerPool::leave_account() {
  daemon_requests_.reset();
  claim_.clear();
  std::unique_ptr<RemoteDispatcher> leaving;  // Declared first, so that it is destroyed after the lock is released.
  const std::scoped_lock lock{mutex_};
  leaving.swap(dispatcher_);
}

void WorkerPool::watch_account(const std::stop_token& stop) {
  // The other daemon may be a moment slower to connect after a restart of the broker.
  constexpr int kRoundsBeforeTakeover = 3;
  int rounds_to_wait = 0;
  Millis pause{};
  while (!sleep_unless_stopped(stop, pause)) {
    const auto connection = broker_.connection();
    pause = connection ? 1s : 20ms;
    if (!connection) continue;
    try {
      if (other_daemon_has_priority()) {
        account_trouble_.set(
            "another daemon uses this NATS account, so this one has no workers; "
            "stop it, or give each course an account of its own");
        rounds_to_wait = kRoundsBeforeTakeover;
        leave_account();
      } else if (rounds_to_wait > 0) {
        // If the broker itself does not answer, the other daemon may still be there.
        const bool broker_failed = !stop.stop_requested() && connection->fault().has_value();
        rounds_to_wait = broker_failed ? kRoundsBeforeTakeover : rounds_to_wait - 1;
      } else if (claim_.empty()) {
        take_account();
        account_trouble_.clear();
      }
    } catch (const std::exception& error) {
      account_trouble_.set(prefixed("cannot hand jobs to workers: ", message_of(error)));
    }
  }
}

}  // namespace judge::cluster
