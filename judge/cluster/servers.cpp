#include "judge/cluster/servers.hpp"

#include <boost/url/authority_view.hpp>
#include <boost/url/pct_string_view.hpp>
#include <optional>

#include "judge/model/errors.hpp"
#include "judge/model/text.hpp"

namespace judge::cluster {
namespace {

constexpr std::string_view kAfterScheme = "://";

/// In lower case; empty if the text starts with none.
std::string scheme_of(std::string_view url) {
  const size_t end = url.find(kAfterScheme);
  if (end == std::string_view::npos) return "";
  const std::string_view scheme = url.substr(0, end);
  return std::ranges::all_of(scheme, is_letter) ? lower(scheme) : "";
}

std::optional<Server> server_at(std::string_view address) {
  const auto authority = boost::urls::parse_authority(address.substr(0, address.find('/')));
  if (!authority || address.empty()) return {};
  const bool has_bad_port = !authority->port().empty() && authority->port_number() == 0;
  if (has_bad_port) return {};
  Server server{.host = std::string{authority->encoded_host()}, .port = std::string{authority->port()}};
  if (server.host.empty()) server.host = "localhost";
  if (server.port.empty()) server.port = "4222";
  return server;
}

/// A scheme, credentials up to the last `@`, and hosts. Empty if it is not that.
std::vector<Server> servers_in_url(std::string_view url) {
  const std::string scheme = scheme_of(url);
  if (!scheme.empty()) url.remove_prefix(scheme.size() + kAfterScheme.size());
  std::string_view login;
  if (const size_t at = url.rfind('@'); at != std::string_view::npos) {
    login = url.substr(0, at);
    url.remove_prefix(at + 1);
  }
  const size_t colon = login.find(':');
  std::vector<Server> servers;
  for (const std::string& address : split(url, ',')) {
    std::optional<Server> server = server_at(trim(address));
    if (!server) return {};
    server->tls = scheme == "tls";
    server->user = login.substr(0, colon);
    if (colon != std::string_view::npos) server->password = login.substr(colon + 1);
    servers.push_back(std::move(*server));
  }
  return servers;
}

bool is_whole_url(std::string_view text) { return !servers_in_url(trim(text)).empty(); }

/// A comma ends a URL only if a scheme follows it, and a whole URL precedes it. Any other may be part of a password.
Strings urls_in_list(std::string_view text) {
  Strings urls;
  for (const std::string& piece : split(text, ',')) {
    const bool has_scheme = !scheme_of(trim(piece)).empty();
    if (urls.empty() || (has_scheme && is_whole_url(urls.back())))
      urls.push_back(piece);
    else
      urls.back() += "," + piece;
  }
  return urls;
}

std::string percent_decoded(const std::string& text) {
  const auto encoded = boost::urls::make_pct_string_view(text);
  return encoded ? encoded->decode() : text;
}

bool has_login(const Server& server) { return !server.user.empty() || !server.password.empty(); }

std::vector<Server> labelled_servers(const Strings& urls) {
  std::vector<Server> servers;
  for (auto url = urls.begin(); url != urls.end(); ++url) {
    const std::vector<Server> more = servers_in_url(trim(*url));
    if (more.empty()) return {};
    // What stands before an `@` may have been meant as a password, however much it looks like a host.
    const bool may_be_secret = std::any_of(url + 1, urls.end(), [](const auto& later) { return has(later, "@"); });
    for (Server server : more) {
      server.label = may_be_secret ? "address " + std::to_string(servers.size() + 1) : server.host + ":" + server.port;
      servers.push_back(std::move(server));
    }
  }
  return servers;
}

}  // namespace

std::vector<Server> parse_servers(std::string_view text) {
  const std::vector<Server> listed = labelled_servers(urls_in_list(text));
  if (listed.empty())
    throw InputError{
        "cannot read the address of NATS; write nats://HOST[:PORT] or tls://HOST[:PORT], "
        "with USER:PASSWORD@ or TOKEN@ before the host",
        Remedy::CheckBrokerAddress};
  const auto first_login = std::ranges::find_if(listed, has_login);
  std::vector<Server> servers;
  for (Server server : listed) {
    server.tls = server.tls || listed.front().tls;
    if (!has_login(server) && first_login != listed.end()) {
      server.user = first_login->user;
      server.password = first_login->password;
    }
    // libnats 3.4 takes credentials as they stand and 3.10 decodes them, so addresses of both kinds are in use.
    Server decoded = server;
    decoded.user = percent_decoded(server.user);
    decoded.password = percent_decoded(server.password);
    const bool has_two_readings = decoded.user != server.user || decoded.password != server.password;
    if (has_two_readings) servers.push_back(std::move(decoded));
    servers.push_back(std::move(server));
  }
  return servers;
}

}  // namespace judge::cluster
