#pragma once

#include <memory>

#include "judge/http/transport/url.hpp"

namespace judge::http {

struct ServerLimits {
  size_t connections = 2048;
  Bytes header = 16 * kKiB;
  Bytes body = 4 * kMiB;                   ///< Unless the handler allows more.
  Millis idle = std::chrono::seconds{60};  ///< For a whole header, and for each further piece in either direction.
};

/// Called on a pool of threads, where it may block. It does not throw.
class Handler {
 public:
  virtual ~Handler() = default;
  /// Asked, before the body is read, about a request whose body may be over the usual limit. Returns its limit, or 0.
  virtual Bytes allowance(const Request& head) = 0;
  virtual Response handle(Request request) = 0;
};

/// One thread moves all the bytes, so a slow or waiting client costs only its socket.
class Server {
 public:
  /// Listens and serves from now on. Throws an InputError if it cannot have the address.
  Server(const Address& address, Handler& handler, const ServerLimits& limits = {});
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  /// Ends the feeds, gives the requests under way a few seconds, and closes everything.
  ~Server();

  /// With the port that it really got.
  [[nodiscard]] std::string url() const;
  void stop_accepting();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace judge::http
