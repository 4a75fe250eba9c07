#include "judge/http/api.hpp"
#include "judge/service/contests/reading.hpp"
#include "judge/service/people/accounts.hpp"
#include "judge/service/people/sessions.hpp"
#include "judge/web/page_call.hpp"
#include "judge/web/people/session_cookie.hpp"

namespace judge::web {
namespace {

Response login_page(const PageCall& call, Object own) {
  own["takes_passwords"] = takes_passwords(call.course);
  own["has_public_contests"] = !list_contests(call.course, Viewer{}).contests.empty();
  return call.frame.page("login", "Sign in", std::move(own));
}

Response get_login(PageCall& call) {
  if (is_for_frame(call.request))
    throw InputError{"you are not signed in here; open the link in the course site again", Refusal::Unauthorized};
  return login_page(call, {{"next", call.asked("next")}, {"from_site", call.asked("from") == "site"}});
}

std::string name_of_viewer(const PageCall& call, const Viewer& viewer) {
  const User user = own_account(call.course, viewer);
  return name_and_id(user.id, user.name);
}

Response signed_in(const PageCall& call, const std::string& session) {
  if (call.viewer.role != Role::Stranger) end_session(call.course, call.session);
  return with_session(call.request, redirect_within_site(call.form.field("next")), session);
}

Response post_login(PageCall& call) try {
  if (const auto username = call.filled("username")) {
    const Credentials given{
        .username = *username, .password = call.form.field("password"), .address = call.request.address};
    return signed_in(call, begin_session(call.course, given));
  }
  const std::string key = call.form.field("key");
  const Viewer owner = authenticate(call.course, key);
  const bool is_signed_in = call.viewer.role != Role::Stranger;
  // Anyone can send a link, and whoever follows it unawares would hand in their work as its owner.
  if (is_signed_in && call.filled("by_link") && owner.user != call.viewer.user)
    return call.frame.page(
        "switch", "Who are you?",
        {{"signed_in", name_of_viewer(call, call.viewer)}, {"owner", name_of_viewer(call, owner)}, {"key", key}});

  return signed_in(call, begin_session(call.course, key));
} catch (const InputError& error) {
  Response response = login_page(
      call, {{"next", call.form.field("next")}, {"username", call.form.field("username")}, {"error", error.what()}});
  const bool is_for_later = error.refusal == Refusal::TooFast || error.refusal == Refusal::Busy;
  response.status = is_for_later ? http::status_of(error.refusal).first : 401;
  return response;
}

Response post_logout(PageCall& call) {
  end_session(call.course, call.session);
  const bool was_launched = !launch_session_of(call.request).empty();
  return with_session(call.request, redirect(was_launched ? "/login?from=site" : "/login"), "");
}

}  // namespace

PageRoutes session_pages() {
  return {{"GET", "/login", Action::Visit, get_login},
          {"POST", "/login", Action::Visit, post_login},
          {"POST", "/logout", Action::ReadCourse, post_logout}};
}

}  // namespace judge::web
