#include "judge/lti/addresses.hpp"

#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge::lti {
namespace {

namespace urls = boost::urls;

constexpr size_t kLongestUrl = 2000;

/// Boost 1.81 reads `10.0.0.1.example.org` as the host 10.0.0.1 with a path, and libcurl would go elsewhere.
bool has_whole_host(const urls::url_view& url) {
  return url.encoded_path().empty() || url.encoded_path().front() == '/';
}

/// An origin goes into headers, where punctuation has a meaning.
bool is_plain_host(const urls::url_view& url) {
  const auto is_plain = [](char c) { return is_letter(c) || is_digit(c) || c == '.' || c == '-' || c == '_'; };
  const std::string_view host = url.encoded_host();
  return url.host_type() == urls::host_type::ipv6 || (!host.empty() && std::ranges::all_of(host, is_plain));
}

std::string checked_id(const std::string& what, const std::string& typed) {
  std::string id{trim(typed)};
  if (id.empty() || id.size() > kLongestUrl || printable(id) != id)
    throw InputError{"give the " + what + " as the course site shows it, on one line"};
  return id;
}

std::string checked_url(const std::string& what, const std::string& typed) {
  std::string url = checked_id(what, typed);
  checked_origin(what, url);
  return url;
}

}  // namespace

std::string origin_of(const std::string& url) {
  constexpr int64_t kHighestPort = 65535;
  const auto parsed = urls::parse_uri(url);
  if (!parsed || parsed->has_userinfo() || !has_whole_host(*parsed) || !is_plain_host(*parsed)) return "";
  const bool is_secure = parsed->scheme_id() == urls::scheme::https;
  if (!is_secure && parsed->scheme_id() != urls::scheme::http) return "";
  const int64_t usual_port = is_secure ? 443 : 80;
  const int64_t port = parsed->has_port() ? parse_integer(parsed->port()).value_or(0) : usual_port;
  if (port < 1 || port > kHighestPort) return "";
  const std::string without_port = (is_secure ? "https://" : "http://") + lower(parsed->encoded_host());
  return port == usual_port ? without_port : without_port + ":" + std::to_string(port);
}

bool is_on_loopback(const std::string& url) {
  const std::string origin = origin_of(url);
  const auto parsed = urls::parse_uri(origin);
  if (!parsed) return false;
  const std::string host = lower(parsed->encoded_host());
  if (parsed->host_type() == urls::host_type::ipv4) return host.starts_with("127.");
  return host == "localhost" || host == "[::1]";
}

std::string checked_origin(const std::string& what, const std::string& url) {
  std::string origin = origin_of(url);
  const std::string named = "the " + what + " `" + shorten(url, 200) + "`";
  if (origin.empty()) throw InputError{named + " is not an address; write one like https://example.edu"};
  if (!origin.starts_with("https:") && !is_on_loopback(origin))
    throw InputError{named + " must start with https://; plain HTTP is allowed only on this machine's loopback"};
  return origin;
}

Platform checked_platform(Platform platform) {
  constexpr size_t kMostAddresses = 10;
  platform.issuer = checked_id("issuer", platform.issuer);
  platform.client_id = checked_id("client id", platform.client_id);
  platform.auth_url = checked_url("authorisation URL", platform.auth_url);
  platform.token_url = checked_url("token URL", platform.token_url);
  platform.keys_url = checked_url("key set URL", platform.keys_url);
  if (!platform.token_audience.empty()) platform.token_audience = checked_id("audience", platform.token_audience);
  platform.site = checked_origin("judge's address", platform.site);
  if (platform.addresses.empty() || platform.addresses.size() > kMostAddresses)
    throw InputError{"give the address at which people open the course site, and at most nine more"};
  for (std::string& address : platform.addresses) address = checked_origin("course site's address", address);
  return platform;
}

Strings origins_of(const Platform& platform) {
  Strings origins = platform.addresses;
  for (const std::string& url : {platform.auth_url, platform.token_url, platform.keys_url}) {
    const std::string origin = origin_of(url);
    if (!origin.empty() && !contains(origins, origin)) origins.push_back(origin);
  }
  return origins;
}

void require_address_of(const Platform& platform, const std::string& url) {
  // A path or a query may hold a secret, so the messages leave them out.
  const std::string origin = origin_of(url);
  if (origin.empty()) throw InputError{"the course site gave an address that is not valid; tell its administrator"};
  if (!contains(origins_of(platform), origin))
    throw InputError{"the course site points to " + origin +
                         ", which is not among its addresses; if that is its own, the judge's staff can add it to them",
                     Refusal::Forbidden};
}

std::string encoded_form(const Parameters& parameters) {
  Strings pairs;
  pairs.reserve(parameters.size());
  for (const auto& [name, value] : parameters)
    pairs.push_back(name + "=" + urls::encode(value, urls::unreserved_chars));
  return join(pairs, "&");
}

std::string with_parameters(const std::string& url, const Parameters& parameters) {
  return url + (has(url, "?") ? "&" : "?") + encoded_form(parameters);
}

std::string with_segment(const std::string& url, const std::string& segment) {
  const size_t query = std::min(url.find('?'), url.size());
  const std::string path = url.substr(0, query);
  return path + (path.ends_with('/') ? "" : "/") + segment + url.substr(query);
}

}  // namespace judge::lti
