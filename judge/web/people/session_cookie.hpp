// How a browser carries its session.
#pragma once

#include "judge/http/transport/message.hpp"

namespace judge::web {

/// Empty if it has none. One that a launch began goes before one that a key began.
std::string session_of(const http::Request& request);
std::string launch_session_of(const http::Request& request);

/// An empty session makes the browser forget its own. The cookie has no date, so a shared computer forgets it when the
/// browser closes.
http::Response with_session(const http::Request& request, http::Response response, const std::string& session);

// These cookies also reach us in a course site's frame, where the browser keeps them apart from any others of ours. So
// it takes them even if it blocks third parties' cookies.
http::Response with_launch_session(http::Response response, const std::string& session);
/// Ties launches to the browser that began them. Empty if it has none.
std::string browser_secret_of(const http::Request& request);
http::Response with_browser_secret(http::Response response, const std::string& secret);

/// As the browser says.
bool is_for_frame(const http::Request& request);

/// Goes into every form. Another site can make a browser send the cookie, but cannot read this.
std::string form_token(const std::string& session);

}  // namespace judge::web
