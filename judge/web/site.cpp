#include "judge/web/site.hpp"

#include <fmt/core.h>

#include "judge/service/course/settings.hpp"
#include "judge/service/lti/launches.hpp"
#include "judge/service/people/accounts.hpp"
#include "judge/service/people/sessions.hpp"
#include "judge/web/contests/news.hpp"
#include "judge/web/people/session_cookie.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

constexpr const char* kAnyOrigin = "*";

std::string content_policy(const PageCall& call) {
  Strings form_targets{"'self'"};
  append(form_targets, call.form_targets);
  return fmt::format(
      "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
      "object-src 'self'; frame-src 'self'; connect-src 'self'; form-action {}; base-uri 'none'; frame-ancestors {}",
      join(form_targets, " "), call.framers.empty() ? "'none'" : join(call.framers, " "));
}

/// This also guards the sign-in form, which has no session yet. Browsers send the first header only over TLS.
bool is_from_elsewhere(const http::Request& request) {
  if (const std::string site = request.header("sec-fetch-site"); !site.empty())
    return site != "same-origin" && site != "none";
  const std::string origin = request.header("origin");
  return !origin.empty() && !origin.ends_with("://" + request.header("host"));
}

void read_form(PageCall& call) {
  const http::Request& request = call.request;
  call.form =
      http::is_multipart(request) ? http::parse_multipart(request) : http::Form{http::parse_fields(request.body)};
  call.request.body = std::string{};
}

void require_own_form(PageCall& call, bool needs_token) {
  // Hashed, so that the time of comparing tells nothing.
  const bool has_token = hash_of(call.form.field("token")) == hash_of(form_token(call.session));
  if (is_from_elsewhere(call.request) || (needs_token && !has_token))
    throw InputError{
        "this form came from another site or an earlier sign-in; copy what you have typed, since a reload may lose it, "
        "then reload its page and send it again",
        Refusal::Forbidden};
  call.form.fields.erase("token");
}

void identify(PageCall& call) {
  const auto viewer = call.session.empty() ? std::nullopt : resume_session(call.course, call.session);
  if (!viewer) return;
  call.viewer = *viewer;
  if (!launch_session_of(call.request).empty()) call.framers = origins_of_session(call.course, call.session);
  call.identify = [&course = call.course, session = call.session] {
    if (const auto current = resume_session(course, session)) return *current;
    throw InputError{"you have been signed out; sign in again", Refusal::Unauthorized};
  };
  call.zone = read_settings(call.course).zone;
  const User user = own_account(call.course, *viewer);
  call.frame.values = {{"me", display_name(user.id, user.name)},
                       {"staff", may(*viewer, Action::ReadGrades) && !call.previews_as_student()},
                       {"manages", may(*viewer, Action::SetWork) && !call.previews_as_student()},
                       {"as_student", call.previews_as_student()},
                       {"in_exam", viewer->exam_since.has_value()},
                       {"guest", viewer->guest},
                       {"has_contests", !viewer->contests.empty()},
                       {"news", news_view(*viewer)},
                       {"token", form_token(call.session)},
                       {"at_" + (call.request.path.empty() ? "home" : call.request.path.front()), true}};
  // A script's fetch follows a form's redirect before the browser does.
  if (has(call.request.header("accept"), "text/html"))
    call.frame.values["notices"] = texts(call.notices.take(call.session));
}

/// Finds out who is asking, and throws or redirects if the page is not for them.
std::optional<Response> admit(const PageRoute* route, PageCall& call) {
  if (route && route->is_for_platforms) {
    call.framers = {kAnyOrigin};
    return {};
  }
  identify(call);
  if (!route) throw InputError{"there is no page at this address", Refusal::NotFound};
  if (call.viewer.role == Role::Stranger && !is_open_to(Role::Stranger, route->action)) {
    if (route->method == "GET")
      return redirect(target_of({"login"}, {{"next", target_of(call.request.path, call.request.query)}}));
    if (!launch_session_of(call.request).empty())
      throw InputError{"you have been signed out; copy what you have typed, and open the link in the course site again",
                       Refusal::Unauthorized};
    throw InputError{"you have been signed out; sign in again in another tab, and then reload this one",
                     Refusal::Unauthorized};
  }
  require(call.viewer, route->action, call.viewer.user);
  return {};
}

Response fault_page(PageCall& call, const http::Fault& fault) {
  // A stranger's has nothing to press, and a frame that refuses it would only be blank.
  if (call.viewer.role == Role::Stranger) call.framers = {kAnyOrigin};
  const std::map<unsigned, std::string> titles{
      {401, "Not signed in"}, {403, "Not allowed"}, {404, "Not found"}, {413, "Too large"}, {429, "Too fast"}};
  const std::string other = fault.status < 500 ? "That did not work" : "The judge has a problem";
  Response response = call.frame.page("error", titles.contains(fault.status) ? titles.at(fault.status) : other,
                                      {{"error", fault.message.text}});
  response.status = fault.status;
  if (fault.retry_after) response.headers["retry-after"] = std::to_string(fault.retry_after);
  return response;
}

}  // namespace

PageRoutes page_routes() {
  PageRoutes all;
  // The first route that fits is taken, so /problems/new comes before /problems/{id}.
  for (const auto more :
       {asset_pages,    home_pages,   session_pages,    student_pages, manage_pages,  problem_pages,
        solution_pages, list_pages,   submission_pages, upload_pages,  batch_pages,   assignment_pages,
        decision_pages, export_pages, queue_pages,      rejudge_pages, cancel_pages,  settings_pages,
        record_pages,   people_pages, roster_pages,     marking_pages, regrade_pages, assignment_form_pages,
        removal_pages,  launch_pages, platform_pages,   contest_pages, board_pages,   jury_pages,
        team_pages})
    append(all, more());
  return all;
}

Website::Website(http::Daemon& daemon, const Log& log)
    : daemon_{daemon},
      log_{log},
      api_{daemon, log},
      clics_{daemon, log},
      judge0_{daemon, log},
      templates_{daemon.course.installation().pages()} {}

const PageRoute* Website::route_for(const http::Request& request) const {
  for (const PageRoute& route : routes_)
    if (route.method == request.method && http::match(route.path, request.path)) return &route;
  return nullptr;
}

http::Handler* Website::api_for(const http::Request& request) {
  const std::string first = request.path.empty() ? "" : request.path.front();
  if (first == http::Clics::kPrefix) return &clics_;
  if (first == http::Judge0Api::kPrefix) return &judge0_;
  if (contains(Strings{"api", "healthz", "metrics"}, first)) return &api_;
  return route_for(request) || has(request.header("accept"), "text/html") ? nullptr : &api_;
}

PageCall Website::page_call_of(http::Request request) {
  std::string session = session_of(request);
  http::Call call{.daemon = daemon_, .course = daemon_.course, .request = std::move(request)};
  return {std::move(call), Frame{.templates = templates_}, uploads_, notices_, boards_, std::move(session)};
}

Response Website::answer(PageCall& call) {
  const PageRoute* route = route_for(call.request);
  if (auto detour = admit(route, call)) return std::move(*detour);
  const bool guarded = !is_open_to(Role::Stranger, route->action);
  if (guarded) daemon_.requests.charge(call.viewer, now());
  if (route->method == "POST") {
    read_form(call);
    if (!route->is_for_platforms) require_own_form(call, guarded);
  }
  call.captured = *http::match(route->path, call.request.path);
  call.log = log_;
  return route->answer(call);
}

Response Website::completed(const PageCall& call, Response response) {
  response.headers.insert({"content-security-policy", content_policy(call)});
  response.headers.insert({"referrer-policy", "same-origin"});
  response.sender = http::sender_of(call.viewer);
  daemon_.count(response);
  return response;
}

http::Admission Website::clear(const http::Request& head) {
  if (http::Handler* api = api_for(head)) return api->clear(head);
  PageCall call = page_call_of(head);
  call.request.headers.erase("accept");  // Its notices are for the page that it leads to.
  http::Admission admission;
  try {
    const PageRoute* route = route_for(head);
    admission.refusal = admit(route, call);
    admission.large_body = admission.refusal ? 0 : route->large_body;
  } catch (const std::exception& error) {
    admission.refusal = fault_page(call, http::fault_of(error, log_));
  }
  if (admission.refusal) admission.refusal = completed(call, std::move(*admission.refusal));
  admission.sender = http::sender_of(call.viewer);
  return admission;
}

Response Website::handle(http::Request request) {
  if (http::Handler* api = api_for(request)) return api->handle(std::move(request));
  PageCall call = page_call_of(std::move(request));
  try {
    return completed(call, answer(call));
  } catch (const std::exception& error) {
    return completed(call, fault_page(call, http::fault_of(error, log_)));
  }
}

}  // namespace judge::web
