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
      languages_{course.bench},
      broker_{std::move(options)},
      rivalry_{broker_.logger(), "this daemon has the NATS account now"},
      watchman_{[this](const std::stop_token& stop) { keep_watch(stop); }} {}

WorkerPool::~WorkerPool() {
  watchman_.request_stop();
  broker_.close();  // So that no thread is waited for that waits for the broker.
}

std::optional<std::string> WorkerPool::trouble() const {
  if (auto cause = broker_.trouble()) return cause;
  if (auto cause = rivalry_.get()) return cause;
  const std::scoped_lock lock{mutex_};
  return foreman_ ? foreman_->trouble() : std::nullopt;
}

void WorkerPool::drain(const std::stop_token& impatience) {
  watchman_ = {};
  if (foreman_) foreman_->drain(impatience);
}

// A daemon of release 1.0 has an empty claim, which outranks all: it would never give way.
bool WorkerPool::is_outranked() const {
  const auto other = find_daemon(broker_);
  return other && (claim_.empty() || other->claim < claim_);
}

void WorkerPool::take_account() {
  auto foreman = std::make_unique<Foreman>(course_, broker_, languages_, lease_);
  const DaemonInfo self{.claim = format_time(now()) + " " + random_hex(8), .languages = languages_.hash()};
  answering_ = broker_.listen("judge.daemon", 1, [this, answer = to_json(self)](const NatsMessage& asked) {
    broker_.tell(asked.reply, answer);
  });
  claim_ = self.claim;
  const std::scoped_lock lock{mutex_};
  foreman_ = std::move(foreman);
}

void WorkerPool::leave_account() {
  answering_.reset();
  claim_.clear();
  std::unique_ptr<Foreman> leaving;  // It goes after the lock.
  const std::scoped_lock lock{mutex_};
  leaving.swap(foreman_);
}

void WorkerPool::keep_watch(const std::stop_token& stop) {
  // The other daemon may be a moment slower to connect after a restart of the broker.
  constexpr int kRoundsOfGrace = 3;
  int grace = 0;
  for (Millis pause{}; !wait_until(stop, pause);) {
    const auto connection = broker_.connection();
    pause = connection ? 1s : 20ms;
    if (!connection) continue;
    try {
      if (is_outranked()) {
        rivalry_.set(
            "another daemon uses this NATS account, so this one has no workers; stop it, or give each course an "
            "account of its own");
        grace = kRoundsOfGrace;
        leave_account();
      } else if (grace > 0) {
        // The silence of a broker says nothing of the other daemon.
        grace = !stop.stop_requested() && connection->fault() ? kRoundsOfGrace : grace - 1;
      } else if (claim_.empty()) {
        take_account();
        rivalry_.clear();
      }
    } catch (const std::exception& error) {
      rivalry_.set(std::string{"cannot hand jobs to workers: "} + error.what());
    }
  }
}

}  // namespace judge::cluster
