#include "judge/web/people/session_cookie.hpp"

#include "judge/files/hash.hpp"

namespace judge::web {
namespace {

constexpr std::string_view kSessionCookie = "judge_session";

}  // namespace

std::string session_of(const http::Request& request) {
  for (const std::string& cookie : split(request.header("cookie"), ';'))
    if (const Strings sides = split(trim(cookie), '='); sides.size() == 2 && sides[0] == kSessionCookie)
      return sides[1];
  return "";
}

http::Response with_session(const http::Request& request, http::Response response, const std::string& session) {
  std::string cookie = std::string{kSessionCookie} + "=" + session + "; Path=/; HttpOnly; SameSite=Lax";
  if (request.header("x-forwarded-proto") == "https") cookie += "; Secure";
  if (session.empty()) cookie += "; Max-Age=0";
  response.headers["set-cookie"] = cookie;
  return response;
}

std::string form_token(const std::string& session) { return hash_of_parts({"form", session}); }

}  // namespace judge::web
