#include "judge/cluster/broker.hpp"

#include <fmt/format.h>
#include <nats/nats.h>

#include <latch>

#include "judge/model/errors.hpp"

namespace judge::cluster {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

std::string last_error(natsStatus status) {
  const char* detail = nats_GetLastError(nullptr);
  std::string_view text = detail && *detail ? detail : natsStatus_GetText(status);
  if (const size_t end = text.find("): "); text.starts_with('(') && end != std::string_view::npos)
    text.remove_prefix(end + 3);  // The library's own file and line.
  return std::string{text};
}

void check_broker(natsStatus status, std::string_view what) {
  if (status != NATS_OK) throw BrokerError{fmt::format("cannot {} on NATS: {}", what, last_error(status))};
}

std::string without_secrets(const std::string& url) { return url.substr(url.rfind('@') + 1); }

Message message_of(natsMsg* raw) {
  const Owned<natsMsg> message{raw, natsMsg_Destroy};
  const char* reply = natsMsg_GetReply(raw);
  const auto size = static_cast<size_t>(natsMsg_GetDataLength(raw));
  return {split(natsMsg_GetSubject(raw), '.'), reply ? reply : "", size ? std::string{natsMsg_GetData(raw), size} : ""};
}

/// Several subscriptions in one queue group, since each has a single thread.
struct Listener {
  Listener(const Broker& own, size_t threads, std::function<void(const Message&)> handle)
      : broker{own}, handler{std::move(handle)}, unstarted{static_cast<ptrdiff_t>(threads)}, ended{unstarted} {}
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() {
    for (natsSubscription* subscription : subscriptions) natsSubscription_Destroy(subscription);
    ended.count_down(unstarted);
    ended.wait();
  }

  static void on_message(natsConnection*, natsSubscription*, natsMsg* message, void* self) {
    const auto& listener = *static_cast<Listener*>(self);
    try {
      listener.handler(message_of(message));
    } catch (const std::exception& error) {
      listener.broker.log(std::string{"a message from NATS was dropped: "} + error.what());
    }
  }

  static void on_end(void* self) { static_cast<Listener*>(self)->ended.count_down(); }

  const Broker& broker;
  std::function<void(const Message&)> handler;
  std::vector<natsSubscription*> subscriptions;
  ptrdiff_t unstarted;
  std::latch ended;
};

}  // namespace

struct Broker::Link {
  explicit Link(BrokerOptions own) : options{std::move(own)} {}

  void configure(natsOptions* to) {
    const auto require = [](natsStatus status, const std::string& what) {
      if (status != NATS_OK) throw InputError{"cannot use " + what + ": " + last_error(status)};
    };
    const Strings urls = split(options.url, ',');
    std::vector<const char*> servers;
    for (const std::string& url : urls) servers.push_back(url.c_str());
    require(natsOptions_SetServers(to, servers.data(), static_cast<int>(servers.size())), "that address for NATS");
    if (options.url.starts_with("tls://") || !options.authority.empty() || !options.certificate.empty())
      require(natsOptions_SetSecure(to, true), "TLS");
    if (!options.authority.empty())
      require(natsOptions_LoadCATrustedCertificates(to, options.authority.c_str()), options.authority);
    if (!options.certificate.empty())
      require(natsOptions_LoadCertificatesChain(to, options.certificate.c_str(), options.key.c_str()),
              options.certificate);
    if (!options.credentials.empty())
      require(natsOptions_SetUserCredentialsFromFiles(to, options.credentials.c_str(), nullptr), options.credentials);

    natsOptions_SetMaxReconnect(to, -1);
    natsOptions_SetReconnectWait(to, 250);
    natsOptions_SetPingInterval(to, 5000);
    natsOptions_SetSendAsap(to, true);
    natsOptions_SetWriteDeadline(to, 5000);
    // A pulled job arrives under its own subject, which only an inbox for each request can tell apart.
    natsOptions_UseOldRequestStyle(to, true);
    natsOptions_SetReconnectedCB(
        to, [](natsConnection*, void* self) { static_cast<Link*>(self)->log("connected to NATS again"); }, this);
    natsOptions_SetDisconnectedCB(
        to,
        [](natsConnection* lost, void* self) {
          if (!natsConnection_IsClosed(lost)) static_cast<Link*>(self)->log("lost NATS; trying to connect again");
        },
        this);
    natsOptions_SetClosedCB(
        to, [](natsConnection*, void* self) { static_cast<Link*>(self)->closed.count_down(); }, this);
  }

  void log(const std::string& message) const {
    if (options.log) options.log(message);
  }

  BrokerOptions options;
  std::latch closed{1};
  Owned<natsConnection> connection{nullptr, natsConnection_Destroy};
  Owned<jsCtx> jet_stream{nullptr, jsCtx_Destroy};
};

Broker::Broker(BrokerOptions options) : link_{std::make_unique<Link>(std::move(options))} {
  natsOptions* raw = nullptr;
  check_broker(natsOptions_Create(&raw), "start");
  const Owned<natsOptions> settings{raw, natsOptions_Destroy};
  link_->configure(raw);
  natsConnection* connection = nullptr;
  if (const natsStatus status = natsConnection_Connect(&connection, raw); status != NATS_OK) {
    const std::string message = fmt::format(
        "cannot connect to NATS at {}: {}; check the address, the credentials and the certificates, and that "
        "`nats-server -js` runs there",
        without_secrets(link_->options.url), last_error(status));
    if (status == NATS_NO_SERVER || status == NATS_TIMEOUT) throw BrokerError{message};
    throw InputError{message};
  }
  link_->connection.reset(connection);
  jsCtx* jet_stream = nullptr;
  natsConnection_JetStream(&jet_stream, connection, nullptr);
  link_->jet_stream.reset(jet_stream);
}

Broker::~Broker() {
  natsConnection_FlushTimeout(link_->connection.get(), 500);
  natsConnection_Close(link_->connection.get());
  link_->closed.wait();  // It is the last of the callbacks.
}

bool Broker::is_closed() const { return natsConnection_IsClosed(link_->connection.get()); }
size_t Broker::largest_message() const {
  return static_cast<size_t>(natsConnection_GetMaxPayload(link_->connection.get()));
}
void Broker::log(const std::string& message) const { link_->log(message); }

void Broker::tell(const std::string& subject, std::string_view data) noexcept {
  natsConnection_Publish(link_->connection.get(), subject.c_str(), data.data(), static_cast<int>(data.size()));
}

std::optional<Message> Broker::ask(const std::string& subject, std::string_view data, Millis patience) {
  natsConnection* connection = link_->connection.get();
  natsMsg* answer = nullptr;
  if (natsConnection_Status(connection) != NATS_CONN_STATUS_CONNECTED ||
      natsConnection_Request(&answer, connection, subject.c_str(), data.data(), static_cast<int>(data.size()),
                             patience.count()) != NATS_OK)
    return {};
  return message_of(answer);
}

Broker::Subscription Broker::listen(const std::string& subject, size_t threads,
                                    std::function<void(const Message&)> handler) {
  auto listener = std::make_shared<Listener>(*this, threads, std::move(handler));
  natsConnection* connection = link_->connection.get();
  for (; listener->unstarted > 0; --listener->unstarted) {
    natsSubscription* made = nullptr;
    check_broker(threads == 1 ? natsConnection_Subscribe(&made, connection, subject.c_str(), Listener::on_message,
                                                         listener.get())
                              : natsConnection_QueueSubscribe(&made, connection, subject.c_str(), "threads",
                                                              Listener::on_message, listener.get()),
                 "subscribe");
    listener->subscriptions.push_back(made);
    natsSubscription_SetOnCompleteCB(made, Listener::on_end, listener.get());
  }
  return listener;
}

void Broker::ensure_queue(const std::string& stream, const std::string& subjects) {
  jsStreamConfig config;
  jsStreamConfig_Init(&config);
  const char* subject = subjects.c_str();
  config.Name = stream.c_str();
  config.Subjects = &subject;
  config.SubjectsLen = 1;
  config.Retention = js_WorkQueuePolicy;
  check_broker(js_AddStream(nullptr, link_->jet_stream.get(), &config, nullptr, nullptr), "make the work queue");
}

void Broker::ensure_consumer(const std::string& stream, const std::string& name, const std::string& subject,
                             Millis ack_wait) {
  jsConsumerConfig config;
  jsConsumerConfig_Init(&config);
  config.Durable = name.c_str();
  config.FilterSubject = subject.c_str();
  config.AckPolicy = js_AckExplicit;
  config.AckWait = std::chrono::nanoseconds{ack_wait}.count();
  config.MaxAckPending = -1;
  jsCtx* jet_stream = link_->jet_stream.get();
  // JetStream 2.9 takes a work queue's consumer for its own rival, and so refuses to change it.
  jsConsumerInfo* raw = nullptr;
  if (js_GetConsumerInfo(&raw, jet_stream, stream.c_str(), name.c_str(), nullptr, nullptr) == NATS_OK) {
    const Owned<jsConsumerInfo> known{raw, jsConsumerInfo_Destroy};
    if (known->Config->AckWait == config.AckWait) return;
    js_DeleteConsumer(jet_stream, stream.c_str(), name.c_str(), nullptr, nullptr);
  }
  check_broker(js_AddConsumer(nullptr, jet_stream, stream.c_str(), &config, nullptr, nullptr), "make a consumer");
}

void Broker::purge(const std::string& stream) {
  check_broker(js_PurgeStream(link_->jet_stream.get(), stream.c_str(), nullptr, nullptr), "empty the work queue");
}

uint64_t Broker::enqueue(const std::string& subject, const std::string& data) {
  jsPubAck* raw = nullptr;
  check_broker(js_Publish(&raw, link_->jet_stream.get(), subject.c_str(), data.data(), static_cast<int>(data.size()),
                          nullptr, nullptr),
               "queue a job");
  return Owned<jsPubAck> { raw, jsPubAck_Destroy } -> Sequence;
}

std::optional<std::string> Broker::queued(const std::string& stream, uint64_t sequence) {
  natsMsg* message = nullptr;
  const natsStatus status = js_GetMsg(&message, link_->jet_stream.get(), stream.c_str(), sequence, nullptr, nullptr);
  if (status == NATS_NOT_FOUND) return {};
  check_broker(status, "look at a job");
  return message_of(message).data;
}

void Broker::remove(const std::string& stream, uint64_t sequence) noexcept {
  if (natsConnection_Status(link_->connection.get()) == NATS_CONN_STATUS_CONNECTED)
    js_DeleteMsg(link_->jet_stream.get(), stream.c_str(), sequence, nullptr, nullptr);
}

// JetStream's own request. libnats 3.4 cannot make it without either waiting for a message or not waiting for the
// answer.
std::optional<Message> Broker::pull(const std::string& stream, const std::string& consumer) {
  auto answer = ask(fmt::format("$JS.API.CONSUMER.MSG.NEXT.{}.{}", stream, consumer), R"({"batch":1,"no_wait":true})",
                    std::chrono::seconds{2});
  return answer && answer->reply.starts_with("$JS.ACK.") ? answer : std::nullopt;
}

int64_t Broker::deliveries_of(const Message& pulled) {
  // $JS.ACK.[domain.account.]stream.consumer.deliveries.sequence...
  const Strings parts = split(pulled.reply, '.');
  return parse_integer(parts.at(parts.size() > 9 ? 6 : 4)).value_or(1);
}

}  // namespace judge::cluster
