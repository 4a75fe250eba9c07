#include "judge/service/people/sessions.hpp"
#include "judge/web/page_call.hpp"

namespace judge::web {
namespace {

/// It has no date, so a shared computer forgets it when the browser closes.
Response with_cookie(const PageCall& call, Response response, const std::string& token) {
  std::string cookie = std::string{kSessionCookie} + "=" + token + "; Path=/; HttpOnly; SameSite=Lax";
  if (call.request.header("x-forwarded-proto") == "https") cookie += "; Secure";
  if (token.empty()) cookie += "; Max-Age=0";
  response.headers["set-cookie"] = cookie;
  return response;
}

Response get_login(PageCall& call) { return call.frame.page("login", "Sign in", {{"next", call.asked("next")}}); }

Response post_login(PageCall& call) try {
  // Taken apart and put together again, it can only be a path on this site.
  http::Request next;
  if (!http::parse_target(call.form.field("next"), next)) next = {};
  return with_cookie(call, redirect(target_of(next.path, next.query)),
                     begin_session(call.course, call.form.field("key")));
} catch (const InputError& error) {
  Response response = call.frame.page("login", "Sign in", {{"next", call.form.field("next")}, {"error", error.what()}});
  response.status = 401;
  return response;
}

Response post_logout(PageCall& call) {
  end_session(call.course, call.session);
  return with_cookie(call, redirect("/login"), "");
}

}  // namespace

PageRoutes session_pages() {
  return {{"GET", "/login", Action::Visit, get_login},
          {"POST", "/login", Action::Visit, post_login},
          {"POST", "/logout", Action::ReadCourse, post_logout}};
}

}  // namespace judge::web
