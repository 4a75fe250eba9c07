#include "judge/cluster/connection.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <thread>

#include "judge/cluster/libnats.hpp"
#include "judge/files/hash.hpp"

namespace judge::cluster {
namespace {

constexpr Millis kReceiveTimeout{1000};
constexpr Millis kFlushTimeout{500};
constexpr Millis kPingTimeout{5000};

/// Takes ownership of `raw`.
NatsMessage unpacked(natsMsg* raw) {
  const Owned<natsMsg> owner{raw, natsMsg_Destroy};
  NatsMessage message{.subject = split(natsMsg_GetSubject(raw), '.')};
  if (const char* reply = natsMsg_GetReply(raw)) message.reply = reply;
  const auto size = static_cast<size_t>(natsMsg_GetDataLength(raw));
  if (size > 0) message.data.assign(natsMsg_GetData(raw), size);
  return message;
}

/// A thread that hands a subscription's messages to a handler.
class Receiver {
 public:
  Receiver(natsSubscription* subscription, const std::function<void(const NatsMessage&)>& handler)
      : subscription_{subscription, natsSubscription_Destroy},
        thread_{[this, handler](const std::stop_token& stop) { receive(handler, stop); }} {}

 private:
  void receive(const std::function<void(const NatsMessage&)>& handler, const std::stop_token& stop) {
    natsSubscription* subscription = subscription_.get();
    const std::stop_callback wake{stop, [&] { natsSubscription_Unsubscribe(subscription); }};
    while (!stop.stop_requested() && natsSubscription_IsValid(subscription)) {
      natsMsg* message = nullptr;
      const natsStatus status = natsSubscription_NextMsg(&message, subscription, kReceiveTimeout.count());
      if (status == NATS_OK) handler(unpacked(message));
    }
  }

  Owned<natsSubscription> subscription_;
  std::jthread thread_;
};

void check_jet_stream(natsStatus status, jsErrCode code, std::string_view what) {
  if (status == NATS_OK) return;
  if (status == NATS_NO_RESPONDERS || code == JSNotEnabledErr || code == JSNotEnabledForAccountErr)
    throw BrokerError{
        "NATS has no JetStream for this account; start the server with -js, or add `jetstream {}` to its "
        "configuration (/etc/nats-server.conf). A server whose disk was full needs a restart"};
  if (status == NATS_TIMEOUT || status == NATS_CONNECTION_CLOSED)
    throw BrokerError{"JetStream does not answer; see the log of the NATS server, and restart it"};
  throw JetStreamRefusal{fmt::format("JetStream cannot {}: {}", what, last_nats_error(status)),
                         "give it room and a folder that it can write, and check the account's limits"};
}

bool is_ip_address(std::string_view host) {
  return host.find_first_not_of("0123456789abcdef.:[]") == std::string_view::npos;
}

/// The server at `url`, which `known` has named as a member of its cluster. It gets the same credentials.
Server peer_of(const Server& known, std::string_view url) {
  constexpr std::string_view kScheme = "nats://";
  const std::string_view address = url.substr(kScheme.size());
  const size_t colon = address.rfind(':');
  Server peer = known;
  peer.host = address.substr(0, colon);
  peer.port = address.substr(colon + 1);
  peer.label = address;
  // A cluster names its members by IP address, but their certificates have the host name that users know.
  if (peer.certified_as.empty() && is_ip_address(peer.host)) peer.certified_as = known.host;
  return peer;
}

}  // namespace

void Connection::close() noexcept {
  natsConnection_FlushTimeout(handles_->connection.get(), kFlushTimeout.count());
  natsConnection_Close(handles_->connection.get());
}

bool Connection::is_open() const {
  return natsConnection_Status(handles_->connection.get()) == NATS_CONN_STATUS_CONNECTED;
}

std::optional<std::string> Connection::fault() const {
  natsConnection* connection = handles_->connection.get();
  const natsStatus answer = natsConnection_FlushTimeout(connection, kPingTimeout.count());
  const char* detail = "";
  const natsStatus last = natsConnection_GetLastError(connection, &detail);
  const auto lost = [&](std::string_view why) { return fmt::format("lost NATS at {}: {}", server_.label, why); };
  // The server drops a subscription that it forbids, so only a new connection gains from corrected permissions.
  if (last == NATS_NOT_PERMITTED)
    return lost("it denies a permission; let this user publish and subscribe to judge.>, $JS.> and _INBOX.>");
  if (answer == NATS_OK) return {};
  if (last == NATS_CONNECTION_AUTH_FAILED) return lost("it no longer takes the credentials; renew them");
  if (last == NATS_ERR) return lost(fmt::format("it says `{}`; see its log and its limits", detail));
  if (answer == NATS_TIMEOUT) return lost("it has stopped answering; restart it, and check the network");
  return lost("the connection broke; check that the server runs");
}

std::vector<Server> Connection::peers() const {
  char** urls = nullptr;
  int count = 0;
  natsConnection_GetDiscoveredServers(handles_->connection.get(), &urls, &count);
  const std::unique_ptr<void, void (*)(void*)> list{static_cast<void*>(urls), std::free};
  std::vector<Server> found;
  for (int i = 0; i < count; ++i) {
    const std::unique_ptr<char, void (*)(void*)> url{urls[i], std::free};
    found.push_back(peer_of(server_, url.get()));
  }
  return found;
}

size_t Connection::largest_message() const {
  return static_cast<size_t>(natsConnection_GetMaxPayload(handles_->connection.get()));
}

void Connection::publish(const std::string& subject, std::string_view data) noexcept {
  natsConnection_Publish(handles_->connection.get(), subject.c_str(), data.data(), static_cast<int>(data.size()));
}

std::optional<NatsMessage> Connection::request(const std::string& subject, std::string_view data, Millis timeout) {
  natsMsg* answer = nullptr;
  const natsStatus status = natsConnection_Request(&answer, handles_->connection.get(), subject.c_str(), data.data(),
                                                   static_cast<int>(data.size()), timeout.count());
  if (status != NATS_OK) return {};
  return unpacked(answer);
}

Subscription Connection::subscribe(const std::string& subject, size_t threads,
                                   const std::function<void(const NatsMessage&)>& handler) {
  auto receivers = std::make_shared<std::vector<std::unique_ptr<Receiver>>>();
  natsConnection* connection = handles_->connection.get();
  // A group of its own, so that a dead connection that the server has not yet dropped gets no share of the messages.
  const std::string group = random_hex(8);
  for (size_t i = 0; i < threads; ++i) {
    natsSubscription* made = nullptr;
    const natsStatus status =
        threads == 1 ? natsConnection_SubscribeSync(&made, connection, subject.c_str())
                     : natsConnection_QueueSubscribeSync(&made, connection, subject.c_str(), group.c_str());
    if (status != NATS_OK) {
      close();  // Otherwise it would pass for healthy, and miss these messages.
      break;
    }
    receivers->push_back(std::make_unique<Receiver>(made, handler));
  }
  return receivers;
}

void Connection::ensure_stream(const std::string& stream, const std::string& subjects) {
  jsStreamConfig config;
  jsStreamConfig_Init(&config);
  const char* subject = subjects.c_str();
  config.Name = stream.c_str();
  config.Subjects = &subject;
  config.SubjectsLen = 1;
  config.Retention = js_WorkQueuePolicy;
  jsErrCode code{};
  const natsStatus status = js_AddStream(nullptr, handles_->jet_stream.get(), &config, nullptr, &code);
  check_jet_stream(status, code, "make the work queue");
}

void Connection::ensure_consumer(const std::string& stream, const std::string& name, const std::string& subject,
                                 Millis ack_wait) {
  jsConsumerConfig config;
  jsConsumerConfig_Init(&config);
  config.Durable = name.c_str();
  config.FilterSubject = subject.c_str();
  config.AckPolicy = js_AckExplicit;
  config.AckWait = std::chrono::nanoseconds{ack_wait}.count();
  config.MaxAckPending = -1;  // No limit.
  jsCtx* jet_stream = handles_->jet_stream.get();
  // JetStream 2.9 refuses to update a work queue's consumer, as if it overlapped with itself. So it is replaced.
  jsConsumerInfo* raw = nullptr;
  const natsStatus lookup = js_GetConsumerInfo(&raw, jet_stream, stream.c_str(), name.c_str(), nullptr, nullptr);
  if (lookup == NATS_OK) {
    const Owned<jsConsumerInfo> known{raw, jsConsumerInfo_Destroy};
    if (known->Config->AckWait == config.AckWait) return;
    js_DeleteConsumer(jet_stream, stream.c_str(), name.c_str(), nullptr, nullptr);
  }
  jsErrCode code{};
  const natsStatus status = js_AddConsumer(nullptr, jet_stream, stream.c_str(), &config, nullptr, &code);
  check_jet_stream(status, code, "make a consumer");
}

void Connection::purge(const std::string& stream) {
  jsErrCode code{};
  const natsStatus status = js_PurgeStream(handles_->jet_stream.get(), stream.c_str(), nullptr, &code);
  check_jet_stream(status, code, "empty the work queue");
}

void Connection::delete_stream(const std::string& stream) {
  jsErrCode code{};
  const natsStatus status = js_DeleteStream(handles_->jet_stream.get(), stream.c_str(), nullptr, &code);
  if (status != NATS_NOT_FOUND) check_jet_stream(status, code, "delete the work queue");
}

uint64_t Connection::enqueue(const std::string& subject, const std::string& data) {
  jsPubAck* raw = nullptr;
  jsErrCode code{};
  const natsStatus status = js_Publish(&raw, handles_->jet_stream.get(), subject.c_str(), data.data(),
                                       static_cast<int>(data.size()), nullptr, &code);
  check_jet_stream(status, code, "store a job");
  const Owned<jsPubAck> receipt{raw, jsPubAck_Destroy};
  return receipt->Sequence;
}

std::optional<std::string> Connection::queued(const std::string& stream, uint64_t sequence) {
  natsMsg* message = nullptr;
  jsErrCode code{};
  const natsStatus status = js_GetMsg(&message, handles_->jet_stream.get(), stream.c_str(), sequence, nullptr, &code);
  if (status == NATS_NOT_FOUND) return {};
  check_jet_stream(status, code, "read a job");
  return unpacked(message).data;
}

void Connection::remove(const std::string& stream, uint64_t sequence) noexcept {
  js_DeleteMsg(handles_->jet_stream.get(), stream.c_str(), sequence, nullptr, nullptr);
}

// This uses JetStream's API directly. libnats 3.4 can only wait until a message comes, or not wait for the answer at
// all.
std::optional<NatsMessage> Connection::pull(const std::string& stream, const std::string& consumer, Millis wait) {
  constexpr std::chrono::seconds kTimeToAnswer{2};
  const std::string subject = fmt::format("$JS.API.CONSUMER.MSG.NEXT.{}.{}", stream, consumer);
  const std::string body = wait == Millis{}
                               ? R"({"batch":1,"no_wait":true})"
                               : fmt::format(R"({{"batch":1,"expires":{}}})", std::chrono::nanoseconds{wait}.count());
  auto answer = request(subject, body, wait + kTimeToAnswer);
  // An answer that cannot be acknowledged only says that there is no message.
  if (!answer || !answer->reply.starts_with("$JS.ACK.")) return {};
  return answer;
}

}  // namespace judge::cluster
