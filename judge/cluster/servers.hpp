#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge::cluster {

/// One way to reach a NATS server. Only `label` may be shown.
struct Server {
  std::string host, port;
  std::string label;
  bool tls = false;
  std::string user, password;  ///< A user without a password is a token.
  std::string certified_as;    ///< The name in its certificate, if that is not `host`.
};

/// Reads `nats://USER:PASSWORD@HOST:PORT,tls://TOKEN@HOST,HOST`. Credentials may hold any character, also unescaped,
/// and also apply to the servers that have none. Those that can be read as percent-encoded give a server for each
/// reading. Throws an InputError that repeats nothing of the text.
std::vector<Server> parse_servers(std::string_view text);

}  // namespace judge::cluster
