#pragma once

#include "judge/files/spool.hpp"
#include "judge/http/transport/message.hpp"
#include "judge/wire/json_stream.hpp"

namespace judge::http {

/// The response, with these bytes as its body. The server reads many of them a piece at a time, as it sends them.
Response with_body(Response response, Spool bytes);

/// With what `write` gives out as its body. That is all made before any is sent, so a slow client holds up nothing.
Response spooled_json_response(const std::function<void(const OnText&)>& write);

}  // namespace judge::http
