#include "judge/service/people/accounts.hpp"
#include "judge/service/people/sessions.hpp"
#include "judge/web/page_call.hpp"
#include "judge/web/people/session_cookie.hpp"

namespace judge::web {
namespace {

Response get_login(PageCall& call) {
  if (is_for_frame(call.request))
    throw InputError{"you are not signed in here; open the link in the course site again", Refusal::Unauthorized};
  return call.frame.page("login", "Sign in",
                         {{"next", call.asked("next")}, {"from_site", call.asked("from") == "site"}});
}

std::string name_of_viewer(const PageCall& call, const Viewer& viewer) {
  const User user = own_account(call.course, viewer);
  return name_and_id(user.id, user.name);
}

Response post_login(PageCall& call) try {
  const std::string key = call.form.field("key");
  const Viewer owner = authenticate(call.course, key);
  const bool is_signed_in = call.viewer.role != Role::Stranger;
  // Anyone can send a link, and whoever follows it unawares would hand in their work as its owner.
  if (is_signed_in && call.filled("by_link") && owner.user != call.viewer.user)
    return call.frame.page(
        "switch", "Who are you?",
        {{"signed_in", name_of_viewer(call, call.viewer)}, {"owner", name_of_viewer(call, owner)}, {"key", key}});

  const std::string session = begin_session(call.course, key);
  if (is_signed_in) end_session(call.course, call.session);
  return with_session(call.request, redirect_within_site(call.form.field("next")), session);
} catch (const InputError& error) {
  Response response = call.frame.page("login", "Sign in", {{"next", call.form.field("next")}, {"error", error.what()}});
  response.status = 401;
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
