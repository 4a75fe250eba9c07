#pragma once

#include "judge/http/route.hpp"
#include "judge/http/transport/server.hpp"

namespace judge::http {

Routes api_routes();

/// Finds the route and who is asking, and turns every failure into a JSON error.
class Api final : public Handler {
 public:
  Api(Daemon& daemon, Log log) : daemon_{daemon}, log_{std::move(log)} {}

  Admission clear(const Request& head) override;
  Response handle(Request request) override;

 private:
  [[nodiscard]] const Route* route_for(const Request& request) const;
  [[nodiscard]] Response refusal_of_unrouted(const Request& request) const;
  /// Finds out who is asking, and turns them away if the route is not for them.
  static void admit(const Route& route, Call& call);
  Response refusal_of(const std::exception& error);

  Daemon& daemon_;
  Log log_;
  Routes routes_ = api_routes();
};

/// The status, and the `code` of the error's body.
std::pair<unsigned, std::string> status_of(Refusal refusal);

/// What a client is told of an exception.
struct Fault {
  unsigned status = 500;
  std::string code;
  Message message;
  int64_t retry_after = 0;
};

/// The judge's own failures go to the log, and not to the client.
Fault fault_of(const std::exception& error, const Log& log);

}  // namespace judge::http
