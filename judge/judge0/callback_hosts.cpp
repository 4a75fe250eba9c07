#include "judge/judge0/callback_hosts.hpp"

#include <fmt/core.h>

#include <boost/url/parse.hpp>

#include "judge/judge0/limits.hpp"
#include "judge/model/errors.hpp"

namespace judge::judge0 {

CallbackHosts::CallbackHosts(const Strings& hosts) {
  for (const std::string& host : hosts) {
    const auto parsed = boost::urls::parse_authority(host);
    const bool is_plain = parsed && !parsed->has_userinfo() && !parsed->encoded_host().empty() && !has(host, "*") &&
                          !has(host, ",") && (!parsed->has_port() || parsed->port_number() > 0);
    if (!is_plain) throw InputError{"`" + host + "` is not one host, such as site.example.edu or 127.0.0.1:3000"};
    listed_.insert(lower(host));
  }
}

// Hosts are compared as they are spelt, so that no other spelling of an address passes for a listed name.
std::string CallbackHosts::objection_to(const std::string& url) const {
  using boost::urls::scheme;
  if (empty()) return "setting callback is not allowed";
  if (url.size() > kLongestCallbackUrl)
    return fmt::format("is too long (maximum is {} characters)", kLongestCallbackUrl);
  const auto parsed = boost::urls::parse_uri(url);
  if (!parsed || !contains(std::array{scheme::http, scheme::https}, parsed->scheme_id()))
    return "is not an http or https URL";
  const std::string host = lower(parsed->encoded_host());
  const std::string usual_port = parsed->scheme_id() == scheme::https ? "443" : "80";
  const std::string port = parsed->port().empty() ? usual_port : std::string{parsed->port()};
  if (listed_.contains(host + ":" + port) || (port == usual_port && listed_.contains(host))) return "";
  return fmt::format("callbacks to {}:{} are not allowed; ask the operator to list that host", host, port);
}

}  // namespace judge::judge0
