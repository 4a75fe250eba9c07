// HTTP in plain values, so that only the server sees Asio and Beast, and only the client libcurl.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "judge/model/message.hpp"
#include "judge/model/text.hpp"
#include "judge/model/units.hpp"

namespace judge::http {

using Fields = std::map<std::string, std::string>;

struct Request {
  std::string method = "GET";
  Strings path;    ///< Its segments, decoded.
  Fields query;    ///< Decoded.
  Fields headers;  ///< Names are in lower case.
  std::string body;
  Time arrived = now();  ///< When the server had all of it.
  std::string address;   ///< The client's, or what a proxy on this machine says that it is.

  [[nodiscard]] std::string header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? "" : found->second;
  }
};

/// A body that is not ready yet. Waiting for it takes no thread.
class Feed {
 public:
  struct Piece {
    std::string bytes;
    bool last = false;
    unsigned status = 0;                        ///< In place of the response's, if that has not been sent.
    std::shared_ptr<const std::string> shared;  ///< In a stream, instead of `bytes`, for what many clients get.
  };

  virtual ~Feed() = default;
  /// From now until the feed is destroyed, `wake` may be called from any thread when there may be more.
  virtual void start(std::function<void()> wake) = 0;
  /// Called after each wake, and every second. With `closing`, the wait is over, and this piece is the last.
  virtual Piece next(bool closing) = 0;
  /// Whether it only passes on what is ready for many. Then `next` must not block, and it is no wait in its client's
  /// share: a whole hall may watch from one address.
  [[nodiscard]] virtual bool is_broadcast() const { return false; }
};

/// Whose share of the server a request takes.
struct Sender {
  std::string user;      ///< Empty for a stranger, who is known by their address.
  bool trusted = false;  ///< Has a larger share.
};

/// A body that is ready, and too large to hold in memory.
struct LargeBody {
  Bytes size = 0;
  std::function<std::string(Bytes start, Bytes most)> read;  ///< Empty if there is no such body.
};

struct Response {
  unsigned status = 200;
  Fields headers;  ///< Names are in lower case.
  std::string body;
  std::shared_ptr<Feed> feed;  ///< Instead of the body.
  bool streamed = false;       ///< Each piece of the feed is sent at once, and not only the whole.
  Sender sender;               ///< Of the request.
  LargeBody large_body;        ///< Instead of the body.
  Strings cookies;             ///< For the server to set, each in a header of its own.
  std::string reason;          ///< From the status line, as a client got it.
};

Response json_response(std::string json, unsigned status = 200);
/// Every error has this shape. `retry_after` is in seconds.
Response error_response(unsigned status, const std::string& code, const Message& message, int64_t retry_after = 0);

}  // namespace judge::http
