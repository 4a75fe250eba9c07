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
  if (!checked) return std::nullopt;
  return checked->decode();
}

/// What comes before and after the first `separator`. Without one, all of the text comes before.
std::pair<std::string, std::string> cut_at(std::string_view text, char separator) {
  const size_t at = text.find(separator);
  if (at == std::string_view::npos) return {std::string{text}, ""};
  return {std::string{text.substr(0, at)}, std::string{text.substr(at + 1)}};
}

bool is_http_address(const urls::url_view& url) {
  if (url.scheme_id() != urls::scheme::http && url.scheme_id() != urls::scheme::https) return false;
  if (url.encoded_host().empty()) return false;
  // Boost 1.81 reads `10.0.0.1.example.org` as the host 10.0.0.1 with a path.
  if (!url.encoded_path().empty() && url.encoded_path().front() != '/') return false;
  if (!url.has_port()) return true;
  // The parser takes any digits, or none, and its number then differs from them.
  const auto port = parse_integer(url.port());
  return port.has_value() && *port == url.port_number();
}

}  // namespace

Fields parse_fields(std::string_view text) {
  Fields fields;
  for (const std::string& pair : split(replace_all(std::string{text}, "+", " "), '&')) {
    if (pair.empty()) continue;
    const auto [name, value] = cut_at(pair, '=');
    fields[unescaped(name).value_or(name)] = unescaped(value).value_or(value);
  }
  return fields;
}

bool parse_target(std::string_view target, Request& request) {
  if (!target.starts_with('/')) return false;
  const auto [path, query] = cut_at(target, '?');
  request.query = parse_fields(query);
  for (const std::string& segment : split(path, '/')) {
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
  Strings pairs;
  for (const auto& [name, value] : query) pairs.push_back(escaped(name) + "=" + escaped(value));
  if (!pairs.empty()) target.append("?").append(join(pairs, "&"));
  return target;
}

Address parse_address(const std::string& url) {
  const std::string whole = has(url, "://") ? url : "http://" + url;
  const auto parsed = urls::parse_uri(whole);
  if (!parsed || !is_http_address(*parsed))
    throw InputError{"`" + url + "` is not an address like 127.0.0.1:8080 or https://judge.example.edu"};
  Address address{.secure = parsed->scheme_id() == urls::scheme::https,
                  .host = parsed->host_address(),
                  .port = parsed->port(),
                  .authority = std::string{parsed->encoded_host_and_port()}};
  if (address.port.empty()) address.port = address.secure ? "443" : "80";
  for (const std::string& segment : parsed->segments())
    if (!segment.empty()) address.path.push_back(segment);
  return address;
}

}  // namespace judge::http
