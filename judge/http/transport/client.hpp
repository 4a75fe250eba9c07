#pragma once

#include <memory>
#include <stdexcept>

#include "judge/http/transport/url.hpp"

namespace judge::http {

/// The server could not be reached, or stopped answering. The request may or may not have arrived.
struct Unreachable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Keeps one connection open, for one thread. With https, the certificate must be for the host and be trusted by the
/// system, or by SSL_CERT_FILE.
class Client {
 public:
  explicit Client(Address address);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client();

  /// With `on_piece`, the body of a 200 goes there as it arrives.
  Response send(const Request& request, const std::function<void(std::string_view)>& on_piece = {});

 private:
  class Link;
  Address address_;
  std::unique_ptr<Link> link_;
};

}  // namespace judge::http
