// The constructor of `Connection`: the options for libnats, and why connecting failed.

#include <fmt/format.h>

#include "judge/cluster/libnats.hpp"
#include "judge/cluster/waiting.hpp"
#include "judge/model/errors.hpp"
#include "judge/wire/binding.hpp"

namespace judge::cluster {
namespace {

/// libnats puts credentials between quotes in JSON as they are, so that a quote or a backslash would spoil them.
std::string json_escaped(const std::string& text) {
  const std::string quoted = wire::serialise(wire::encode(text));
  return quoted.substr(1, quoted.size() - 2);
}

Owned<natsOptions> options_with(const SecurityFiles& files) {
  const auto require = [](natsStatus status, const std::string& what) {
    if (status != NATS_OK) throw InputError{"cannot use " + what + ": " + last_nats_error(status)};
  };
  natsOptions* raw = nullptr;
  require(natsOptions_Create(&raw), "NATS");
  Owned<natsOptions> options{raw, natsOptions_Destroy};
  const bool uses_tls = !files.authority.empty() || !files.certificate.empty();
  if (uses_tls) require(natsOptions_SetSecure(raw, true), "TLS");
  if (!files.authority.empty())
    require(natsOptions_LoadCATrustedCertificates(raw, files.authority.c_str()), files.authority);
  if (!files.certificate.empty())
    require(natsOptions_LoadCertificatesChain(raw, files.certificate.c_str(), files.key.c_str()), files.certificate);
  if (!files.credentials.empty())
    require(natsOptions_SetUserCredentialsFromFiles(raw, files.credentials.c_str(), nullptr), files.credentials);
  return options;
}

void set_server(const Server& server, natsOptions* options) {
  // The library repeats a URL in its errors, so the credentials are kept out of it.
  natsOptions_SetURL(options, fmt::format("nats://{}:{}", server.host, server.port).c_str());
  if (!server.password.empty())
    natsOptions_SetUserInfo(options, json_escaped(server.user).c_str(), json_escaped(server.password).c_str());
  else if (!server.user.empty())
    natsOptions_SetToken(options, json_escaped(server.user).c_str());
  if (server.tls) natsOptions_SetSecure(options, true);
  if (!server.certified_as.empty()) natsOptions_SetExpectedHostname(options, server.certified_as.c_str());
}

void set_behaviour(natsOptions* options) {
  constexpr Millis kConnectTimeout{4000};
  constexpr Millis kWriteTimeout{5000};
  // When the library reconnects, its handshake has no time limit, and holds a lock that every other call needs.
  natsOptions_SetAllowReconnect(options, false);
  natsOptions_SetTimeout(options, kConnectTimeout.count());
  natsOptions_SetWriteDeadline(options, kWriteTimeout.count());
  natsOptions_SetSendAsap(options, true);
  natsOptions_SetNoEcho(options, true);
  // A pulled job arrives under its own subject, which only an inbox for each request can tell apart.
  natsOptions_UseOldRequestStyle(options, true);
  // `fault` reports these; the library would print them.
  natsOptions_SetErrorHandler(options, [](natsConnection*, natsSubscription*, natsStatus, void*) {}, nullptr);
}

std::string cannot_connect(const Server& server, std::string_view why) {
  return fmt::format("cannot connect to NATS at {}: {}", server.label, why);
}

constexpr std::string_view kNoHandshake =
    "it does not finish the handshake; restart the server, and check the network and any proxy on the way";

[[noreturn]] void fail_to_connect(const Server& server, natsStatus status) {
  const std::string detail = last_nats_error(status);
  switch (status) {
    case NATS_NO_SERVER:
      throw BrokerError{
          cannot_connect(server, "nothing answers; check the address, and that NATS runs there with JetStream")};
    case NATS_TIMEOUT: throw BrokerError{cannot_connect(server, kNoHandshake)};
    case NATS_CONNECTION_AUTH_FAILED:
      throw BrokerRefusal{
          cannot_connect(server, "it refuses the credentials; check those that you gave, and the server's"),
          Remedy::CheckBrokerCredentials};
    case NATS_SECURE_CONNECTION_WANTED:
      throw BrokerRefusal{
          cannot_connect(server, "it offers no TLS; turn that on in its configuration, or use nats://")};
    case NATS_PROTOCOL_ERROR:  // The detail quotes the answer, which may be an echo of the credentials.
      throw BrokerRefusal{cannot_connect(server, "what answers is not NATS; check the address and the port")};
    case NATS_SSL_ERROR:
      throw BrokerRefusal{cannot_connect(server, detail + "; check the server's certificate, and those that you gave"),
                          Remedy::CheckBrokerCertificates};
    default:
      throw BrokerRefusal{
          cannot_connect(server, detail + "; check the credentials, the certificates and the server's log")};
  }
}

void connect_to(const Server& server, const SecurityFiles& files, Connection::Handles& handles) try {
  const Owned<natsOptions> options = options_with(files);
  set_server(server, options.get());
  set_behaviour(options.get());
  natsConnection* connection = nullptr;
  const natsStatus status = natsConnection_Connect(&connection, options.get());
  if (status != NATS_OK) fail_to_connect(server, status);
  handles.connection.reset(connection);
  jsCtx* jet_stream = nullptr;
  natsConnection_JetStream(&jet_stream, connection, nullptr);
  handles.jet_stream.reset(jet_stream);
} catch (const InputError& error) {
  throw BrokerRefusal{cannot_connect(server, error.what())};
}

}  // namespace

void Connection::check(const SecurityFiles& files) { options_with(files); }

// The library's own time limit covers neither the TLS handshake nor the name look-up.
Connection::Connection(const Server& server, const SecurityFiles& files, const std::stop_token& stop)
    : server_{server}, handles_{std::make_shared<Handles>()} {
  const auto attempt = [server, files, handles = handles_] { connect_to(server, files, *handles); };
  const Ending ending = call_with_deadline(attempt, std::chrono::seconds{5}, stop);
  if (ending == Ending::Interrupted) throw BrokerError{cannot_connect(server, kNoHandshake)};
}

}  // namespace judge::cluster
