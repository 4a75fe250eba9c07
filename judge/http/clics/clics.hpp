// The ICPC Contest API, under /clics. docs/contest-api.md says what of it there is.
#pragma once

#include "judge/http/route.hpp"
#include "judge/http/transport/server.hpp"

namespace judge::http {

/// Takes Basic authentication and keys, and serves strangers what is public.
class Clics final : public Handler {
 public:
  static constexpr const char* kPrefix = "clics";

  Clics(Daemon& daemon, Log log);
  Admission clear(const Request& head) override;
  Response handle(Request request) override;

 private:
  /// Finds the route and who is asking. Throws an InputError.
  const Route& admit(Call& call) const;
  Response completed(const Call& call, Response response);

  Daemon& daemon_;
  Log log_;
  Routes routes_;
};

// Their paths are without the prefix.
Routes clics_reading_routes();
Routes clics_posting_routes();

}  // namespace judge::http
