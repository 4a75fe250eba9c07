#include "judge/cluster/job_stream.hpp"

#include "judge/cluster/protocol.hpp"

namespace judge::cluster {

using namespace std::chrono_literals;

JobStream::JobStream(Broker& broker, Millis ack_wait)
    : broker_{broker}, ack_wait_{ack_wait}, trouble_{broker.logger(), "JetStream works again"} {}

std::shared_ptr<Connection> JobStream::connected() const {
  if (auto connection = broker_.connection()) return connection;
  throw BrokerError{"there is no connection to NATS"};
}

bool JobStream::works() const {
  const auto connection = broker_.connection();
  const std::scoped_lock lock{mutex_};
  return connection && connection == working_connection_.lock();
}

bool JobStream::has_consumer(const std::string& queue) const {
  const std::scoped_lock lock{mutex_};
  return queues_with_consumer_.contains(queue);
}

void JobStream::forget_last_check() {
  const std::scoped_lock lock{mutex_};
  working_connection_.reset();
}

void JobStream::ensure_consumer(Connection& connection, const std::string& queue) {
  if (has_consumer(queue)) return;
  const std::scoped_lock in_turn{making_consumer_};  // JetStream 2.9 refuses the second of two that ask at once.
  connection.ensure_consumer(kJobStream, queue, job_subject(queue), ack_wait_);
  const std::scoped_lock lock{mutex_};
  queues_with_consumer_.insert(queue);
}

void JobStream::probe(Connection& connection, const std::set<std::string>& queues) {
  const std::string probe_queue = "probe";
  {
    const std::scoped_lock lock{mutex_};
    queues_with_consumer_.clear();
  }
  connection.ensure_stream(kJobStream, kJobSubjects);
  if (!purged_) connection.purge(kJobStream);  // The leases of an earlier daemon's jobs ended with it.
  purged_ = true;
  for (const std::string& queue : queues) ensure_consumer(connection, queue);
  ensure_consumer(connection, probe_queue);
  connection.enqueue(job_subject(probe_queue), "probe");
  const auto delivery = connection.pull(kJobStream, probe_queue, 3s);
  if (!delivery)
    throw JetStreamRefusal{"JetStream does not deliver what it stores",
                           "see the log of the NATS server, and restart it"};
  connection.publish(delivery->reply, kAcknowledged);
}

// A server whose folder has been cleaned still knows the stream, and fails to write to it until it is deleted.
void JobStream::probe_or_recreate(Connection& connection, const std::set<std::string>& queues, bool has_jobs) try {
  probe(connection, queues);
} catch (const JetStreamRefusal& refusal) {
  const auto moment = std::chrono::steady_clock::now();
  // Recreating loses the jobs in the stream. If it does not help, they must still get the time to finish.
  const std::chrono::seconds least_interval = has_jobs ? 60s : 3s;
  if (recreated_at_ && moment < *recreated_at_ + least_interval) throw;
  recreated_at_ = moment;
  // The refusal's advice is left out: it is for the case that this does not help.
  if (!trouble_.get()) broker_.log("making the work queue anew, because " + refusal.cause);
  connection.delete_stream(kJobStream);
  probe(connection, queues);
}

bool JobStream::check(std::set<std::string> queues) {
  const auto connection = broker_.connection();
  if (!connection) return false;
  const bool has_jobs = !queues.empty();
  {
    const std::scoped_lock lock{mutex_};
    if (failed_queue_) queues.insert(*failed_queue_);
  }
  try {
    probe_or_recreate(*connection, queues, has_jobs);
  } catch (const BrokerError& error) {
    forget_last_check();
    if (!connection->fault()) trouble_.set(message_of(error));  // Otherwise the broker says what is wrong.
    return false;
  }
  trouble_.clear();
  const std::scoped_lock lock{mutex_};
  working_connection_ = connection;
  failed_queue_.reset();
  return true;
}

uint64_t JobStream::send(const std::string& queue, const std::string& notice) try {
  const auto connection = connected();
  ensure_consumer(*connection, queue);
  return connection->enqueue(job_subject(queue), notice);
} catch (const BrokerError&) {
  const std::scoped_lock lock{mutex_};
  working_connection_.reset();
  failed_queue_ = queue;
  throw;
}

bool JobStream::holds(uint64_t sequence, const std::string& lease) {
  const std::optional<std::string> notice = connected()->queued(kJobStream, sequence);
  return notice && has(*notice, lease);
}

// A job that cannot be removed does no harm: the worker that takes it finds that it is no longer wanted.
void JobStream::remove(uint64_t sequence) {
  const auto connection = broker_.connection();
  if (connection && works()) connection->remove(kJobStream, sequence);
}

}  // namespace judge::cluster
