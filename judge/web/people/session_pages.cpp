#include "judge/service/people/sessions.hpp"
#include "judge/web/visit.hpp"

namespace judge::web {
namespace {

/// It has no date, so a shared computer forgets it when the browser closes.
Response with_cookie(const Visit& visit, Response response, const std::string& token) {
  std::string cookie = std::string{kSessionCookie} + "=" + token + "; Path=/; HttpOnly; SameSite=Lax";
  if (visit.request.header("x-forwarded-proto") == "https") cookie += "; Secure";
  if (token.empty()) cookie += "; Max-Age=0";
  response.headers["set-cookie"] = cookie;
  return response;
}

Response get_login(Visit& visit) { return visit.frame.page("login", "Sign in", {{"next", visit.asked("next")}}); }

Response post_login(Visit& visit) try {
  // Taken apart and put together again, it can only be a path on this site.
  http::Request next;
  if (!http::parse_target(visit.form.field("next"), next)) next = {};
  return with_cookie(visit, redirect(target_of(next.path, next.query)),
                     begin_session(visit.course, visit.form.field("key")));
} catch (const InputError& error) {
  Response response =
      visit.frame.page("login", "Sign in", {{"next", visit.form.field("next")}, {"error", error.what()}});
  response.status = 401;
  return response;
}

Response post_logout(Visit& visit) {
  end_session(visit.course, visit.session);
  return with_cookie(visit, redirect("/login"), "");
}

}  // namespace

PageRoutes session_pages() {
  return {{"GET", "/login", Action::Visit, get_login},
          {"POST", "/login", Action::Visit, post_login},
          {"POST", "/logout", Action::ReadCourse, post_logout}};
}

}  // namespace judge::web
