// How a browser carries its session.
#pragma once

#include "judge/http/transport/message.hpp"

namespace judge::web {

/// Empty if it has none.
std::string session_of(const http::Request& request);

/// An empty session makes the browser forget its own. The cookie has no date, so a shared computer forgets it when the
/// browser closes.
http::Response with_session(const http::Request& request, http::Response response, const std::string& session);

/// Goes into every form. Another site can make a browser send the cookie, but cannot read this.
std::string form_token(const std::string& session);

}  // namespace judge::web
