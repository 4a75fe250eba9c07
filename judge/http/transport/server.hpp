#pragma once

#include <memory>
#include <optional>

#include "judge/http/transport/url.hpp"

namespace judge::http {

/// What one client may hold at once. Past it, their own oldest connection is evicted.
struct Share {
  size_t waits = 0;
  Bytes bytes = 0;  ///< Of bodies on their way in or out.
};

struct ServerLimits {
  size_t connections = 16384;  ///< Past it, whoever has the most loses one.
  Bytes header = 16 * kKiB;
  Bytes small_body = 16 * kKiB;            ///< Read without asking whose it is.
  Bytes body = 4 * kMiB;                   ///< Unless the handler allows more.
  Millis idle = std::chrono::seconds{60};  ///< For a whole header, and for each further piece in either direction.
  Share share{.waits = 64, .bytes = 16 * kMiB};
  Share trusted_share{.waits = 1024, .bytes = 512 * kMiB};
};

struct Admission {
  Sender sender;         ///< A stranger may send only a small body.
  Bytes large_body = 0;  ///< If it may be over the usual limit, even a stranger's.
  std::optional<Response> refusal;
};

/// Called on a pool of threads, where it may block. It does not throw.
class Handler {
 public:
  virtual ~Handler() = default;
  /// Asked, before the body is read, about a request whose body may not be small.
  virtual Admission clear(const Request& head) = 0;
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
