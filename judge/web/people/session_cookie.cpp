#include "judge/web/people/session_cookie.hpp"

#include "judge/files/hash.hpp"

namespace judge::web {
namespace {

constexpr const char* kSessionCookie = "judge_session";
// With this start, a browser lets no other host of the school set them.
constexpr const char* kLaunchCookie = "__Host-judge_launch";
constexpr const char* kBrowserCookie = "__Host-judge_browser";

std::string cookie_in(const http::Request& request, const char* name) {
  for (const std::string& cookie : split(request.header("cookie"), ';'))
    if (const Strings sides = split(trim(cookie), '='); sides.size() == 2 && sides[0] == name) return sides[1];
  return "";
}

std::string cookie_for_frames(const std::string& name, const std::string& value) {
  return name + "=" + value + "; Path=/; HttpOnly; SameSite=None; Secure; Partitioned";
}

}  // namespace

std::string session_of(const http::Request& request) {
  const std::string launched = launch_session_of(request);
  return launched.empty() ? cookie_in(request, kSessionCookie) : launched;
}

std::string launch_session_of(const http::Request& request) { return cookie_in(request, kLaunchCookie); }

http::Response with_session(const http::Request& request, http::Response response, const std::string& session) {
  std::string cookie = std::string{kSessionCookie} + "=" + session + "; Path=/; HttpOnly; SameSite=Lax";
  if (request.header("x-forwarded-proto") == "https") cookie += "; Secure";
  if (session.empty()) cookie += "; Max-Age=0";
  response.cookies.push_back(cookie);
  if (!launch_session_of(request).empty())
    response.cookies.push_back(cookie_for_frames(kLaunchCookie, "") + "; Max-Age=0");
  return response;
}

http::Response with_launch_session(http::Response response, const std::string& session) {
  response.cookies.push_back(cookie_for_frames(kLaunchCookie, session));
  return response;
}

std::string browser_secret_of(const http::Request& request) { return cookie_in(request, kBrowserCookie); }

http::Response with_browser_secret(http::Response response, const std::string& secret) {
  response.cookies.push_back(cookie_for_frames(kBrowserCookie, secret));
  return response;
}

bool is_for_frame(const http::Request& request) { return request.header("sec-fetch-dest") == "iframe"; }

std::string form_token(const std::string& session) { return hash_of_parts({"form", session}); }

}  // namespace judge::web
