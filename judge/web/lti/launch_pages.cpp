// Where course sites send browsers: registration, the two halves of a launch, and the choice of assignments.

#include "judge/files/hash.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/lti/launches.hpp"
#include "judge/service/lti/platforms.hpp"
#include "judge/web/people/session_cookie.hpp"
#include "judge/web/site_views.hpp"
#include "judge/wire/base64.hpp"

namespace judge::web {
namespace {

Response get_public_keys(PageCall& call) { return http::json_response(public_lti_keys(call.course)); }

Response get_registration(PageCall& call) {
  const lti::Platform platform = register_invited_platform(
      call.course, call.asked("invitation"),
      {.configuration_url = call.asked("openid_configuration"), .token = call.asked("registration_token")});
  return call.frame.page("lti-registered", "Registered", {{"address", platform.addresses.front()}});
}

// A platform's launch can be used only once. So in a frame, where the browser may refuse even our cookie, that is tried
// before the platform is asked, while a window of its own is still a way out.
Response begin_launch(PageCall& call) {
  constexpr const char* kTriedCookie = "tried_cookie";
  Fields fields = call.request.method == "POST" ? call.form.fields : call.request.query;
  lti::LoginRequest login{
      .issuer = fields["iss"], .client_id = fields["client_id"], .login_hint = fields["login_hint"]};
  if (fields.contains("lti_message_hint")) login.message_hint = fields["lti_message_hint"];
  const lti::Platform platform = platform_of_login(call.course, login);

  std::string secret = browser_secret_of(call.request);
  if (secret.empty() && is_for_frame(call.request)) {
    if (http::take_switch(fields, kTriedCookie))
      return call.frame.page("lti-window", "Open in a new window", {{"link", target_of({"lti", "login"}, fields)}});
    fields[kTriedCookie] = "1";
    return with_browser_secret(redirect(target_of({"lti", "login"}, fields)), random_hex(20));
  }
  if (!secret.empty()) return redirect(lti::authorisation_url(platform, login, secret, call.course.clock()));
  secret = random_hex(20);
  return with_browser_secret(redirect(lti::authorisation_url(platform, login, secret, call.course.clock())), secret);
}

Response choice_page(PageCall& call, const Landing& landing) {
  List rows;
  for (const ShownAssignment& assignment : list_assignments(call.course, landing.viewer).assignments)
    rows.push_back(
        {{"field", landing.choice->takes_several ? "assignment_" + std::to_string(rows.size()) : "assignment_0"},
         {"name", assignment.name},
         {"heading", heading_of(assignment)},
         {"points", assignment.max_score()},
         {"exam", assignment.exam},
         {"due", time_view(assignment.deadline(), assignment.zone)}});
  call.framers = origins_of_session(call.course, landing.session);
  // The platform's own values go as base64, since a page would alter any control character in them.
  return call.frame.page("lti-choice", "Choose assignments",
                         {{"token", form_token(landing.session)},
                          {"course", landing.site_course},
                          {"return_url", to_base64(landing.choice->return_url)},
                          {"data", to_base64(landing.choice->data)},
                          {"takes_several", landing.choice->takes_several},
                          {"has_rows", !rows.empty()},
                          {"rows", rows}});
}

Response post_launch(PageCall& call) {
  if (const auto error = call.filled("error"))
    throw InputError{"the course site did not sign you in (" +
                         shorten(call.filled("error_description").value_or(*error), 200) +
                         "); sign in there, and open the link again",
                     Refusal::Unauthorized};
  const Landing landing = accept_launch(call.course, {.token = call.form.field("id_token"),
                                                      .state = call.form.field("state"),
                                                      .browser_secret = browser_secret_of(call.request),
                                                      .earlier_session = launch_session_of(call.request)});
  if (landing.choice) return with_launch_session(choice_page(call, landing), landing.session);
  call.notices.leave(landing.session, landing.notes);
  const std::string page = landing.assignment.empty() ? "/" : target_of({"assignments", landing.assignment});
  return with_launch_session(redirect(page), landing.session);
}

Response get_launch(PageCall& /*call*/) { refuse_as_no_launch(); }

Response post_choice(PageCall& call) {
  const lti::ChoiceRequest request{.return_url = from_base64(call.form.field("return_url")).value_or(""),
                                   .data = from_base64(call.form.field("data")).value_or(""),
                                   .takes_several = call.filled("takes_several").has_value()};
  Strings fields;
  for (const auto& [field, name] : call.form.fields)
    if (field.starts_with("assignment_")) fields.push_back(field);
  std::ranges::sort(fields, natural_less);
  Strings names;
  std::ranges::transform(fields, std::back_inserter(names),
                         [&](const std::string& field) { return call.form.field(field); });

  if (names.empty() && call.filled("adds")) throw InputError{"no assignment is ticked; go back, and tick one"};
  const std::string token = choose_assignments(call.course, call.viewer, call.number(), request, names);
  call.form_targets = call.framers;
  call.form_targets.push_back(lti::origin_of(request.return_url));
  return call.frame.page("lti-return", "Back to the course site", {{"return_url", request.return_url}, {"jwt", token}});
}

PageRoute for_platforms(const std::string& method, const std::string& path, Response (*answer)(PageCall&)) {
  constexpr Bytes kLargestLaunch = 64 * kKiB;
  return {.method = method,
          .path = path,
          .action = Action::Visit,
          .answer = answer,
          .large_body = kLargestLaunch,
          .is_for_platforms = true};
}

}  // namespace

PageRoutes launch_pages() {
  return {for_platforms("GET", "/lti/jwks", get_public_keys),
          for_platforms("GET", "/lti/register", get_registration),
          for_platforms("GET", "/lti/login", begin_launch),
          for_platforms("POST", "/lti/login", begin_launch),
          for_platforms("GET", "/lti/launch", get_launch),
          for_platforms("POST", "/lti/launch", post_launch),
          {"POST", "/lti/courses/{id}/choice", Action::SetWork, post_choice}};
}

}  // namespace judge::web
