#include "judge/http/transport/url.hpp"

#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include "judge/model/errors.hpp"

namespace judge::http {
namespace {

namespace urls = boost::urls;

std::string escaped(const std::string& text) { return urls::encode(text, urls::unreserved_chars); }

/// Browsers and curl leave characters unescaped that a strict parser refuses, so only the escapes are checked.
std::optional<std::string> unescaped(const std::string& text) {
  const auto checked = urls::make_pct_string_view(text);
  return checked ? std::optional{checked->decode()} : std::nullopt;
}

}  // namespace

Fields parse_fields(std::string_view text) {
  Fields fields;
  for (const std::string& pair : split(replace_all(std::string{text}, "+", " "), '&')) {
    const size_t equals = std::min(pair.find('='), pair.size());
    const std::string name = pair.substr(0, equals);
    const std::string value = pair.substr(std::min(equals + 1, pair.size()));
    if (!pair.empty()) fields[unescaped(name).value_or(name)] = unescaped(value).value_or(value);
  }
  return fields;
}

bool parse_target(std::string_view target, Request& request) {
  if (!target.starts_with('/')) return false;
  const size_t mark = std::min(target.find('?'), target.size());
  request.query = parse_fields(target.substr(std::min(mark + 1, target.size())));
  for (const std::string& segment : split(target.substr(0, mark), '/')) {
    const auto text = unescaped(segment);
    if (!text) return false;
    if (!text->empty()) request.path.push_back(*text);
  }
  return true;
}

std::string target_of(const Strings& path, const Fields& query) {
  std::string target;
  for (const std::string& segment : path) target.append("/").append(escaped(segment));
  if (target.empty()) target = "/";
  for (const char* separator = "?"; const auto& [name, value] : query)
    target.append(std::exchange(separator, "&")).append(escaped(name)).append("=").append(escaped(value));
  return target;
}

Address parse_address(const std::string& url) {
  const std::string whole = has(url, "://") ? url : "http://" + url;
  const auto parsed = urls::parse_uri(whole);
  const bool secure = parsed && parsed->scheme_id() == urls::scheme::https;
  if (!parsed || (!secure && parsed->scheme_id() != urls::scheme::http) || parsed->encoded_host().empty() ||
      (parsed->has_port() && parse_integer(parsed->port()).value_or(-1) != parsed->port_number()))
    throw InputError{"`" + url + "` is not an address like 127.0.0.1:8080 or https://judge.example.edu"};
  Address address{secure, parsed->host_address(), parsed->port(), std::string{parsed->encoded_host_and_port()}};
  if (address.port.empty()) address.port = secure ? "443" : "80";
  for (const std::string& segment : parsed->segments())
    if (!segment.empty()) address.path.push_back(segment);
  return address;
}

}  // namespace judge::http
