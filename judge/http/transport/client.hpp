#pragma once

#include <memory>
#include <stdexcept>
#include <stop_token>

#include "judge/http/transport/url.hpp"

namespace judge::http {

/// The server could not be reached, or stopped answering. The request may or may not have arrived.
struct Unreachable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Redirects : uint8_t {
  Return,  ///< A redirect is a response like any other.
  /// A few are followed, with the same method and body, and never from https to http. The `authorization` and `cookie`
  /// headers stay behind once the scheme, the host or the port changes.
  Follow,
};

/// Keeps its connection open, for one thread. If the server turns out to have closed it, the request is sent again on a
/// new one. With https, the certificate must be for the host and be trusted by the system, or by SSL_CERT_FILE.
/// `http_proxy`, `https_proxy`, `all_proxy` and `no_proxy` apply, but never to a loopback address.
class Client {
 public:
  using OnPiece = std::function<void(std::string_view)>;

  explicit Client(Address address, Redirects redirects = Redirects::Return);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client();

  /// With `on_piece`, the body of a 200 goes there as it arrives, starting with an empty piece once the head is in.
  /// What that throws ends the request and reaches the caller.
  Response send(const Request& request, const OnPiece& on_piece = {});

 private:
  struct Session;

  Address address_;
  Redirects redirects_;
  std::unique_ptr<Session> session_;
};

/// For a server that is not ours.
struct Bounds {
  Millis time;  ///< For the whole exchange.
  Bytes size;   ///< Of the response, with its head.
  std::stop_token stop;
};

/// To that very URL, in place of the request's path and query. It follows no redirect, and is otherwise as a `Client`.
Response send_within(const Bounds& bounds, const std::string& url, const Request& request);

}  // namespace judge::http
