#include "judge/http/clics/clics.hpp"

#include "judge/http/api.hpp"
#include "judge/http/transport/url.hpp"
#include "judge/service/people/sessions.hpp"
#include "judge/wire/base64.hpp"
#include "judge/wire/binding.hpp"

namespace judge::http {
namespace {

/// DOMjudge's client adds `api/`, and its older releases `v4/`, to the address that it is given.
Strings path_within_clics(Strings path) {
  std::erase(path, "");
  for (const char* part : {Clics::kPrefix, "api", "v4"})
    if (!path.empty() && path.front() == part) path.erase(path.begin());
  return path;
}

/// A key may stand in place of the password, under any username.
std::function<Viewer()> identification_in(const Call& call) {
  const std::string header = call.request.header("authorization");
  if (header.empty()) return [] { return Viewer{}; };
  const std::string scheme = lower(header.substr(0, header.find(' ')));
  const std::string rest{trim(header.substr(scheme.size()))};
  if (scheme == "bearer") return [&course = call.course, rest] { return authenticate(course, rest); };

  const std::string pair = scheme == "basic" ? from_base64(rest).value_or("") : "";
  const size_t colon = pair.find(':');
  if (colon == std::string::npos)
    throw InputError{"send a username and a password by Basic authentication, or a key", Refusal::Unauthorized};
  const Credentials given{
      .username = pair.substr(0, colon), .password = pair.substr(colon + 1), .address = call.request.address};
  if (given.password.starts_with("jk_"))
    return [&course = call.course, key = given.password] { return authenticate(course, key); };
  return [&course = call.course, given] { return authenticate(course, given); };
}

/// A browser that remembers a password would add it to a form from any site. No form can send JSON.
void refuse_forms_of_browsers(const Request& request) {
  if (request.header("origin").empty() || lower(request.header("content-type")).starts_with("application/json")) return;
  throw InputError{"from a browser, this takes only `Content-Type: application/json`", Refusal::Forbidden};
}

Response clics_error(const Fault& fault) {
  const boost::json::object body{{"code", fault.status}, {"message", wire::encode(fault.message.text)}};
  Response response = json_response(wire::serialise(body), fault.status);
  if (fault.status == 401) response.headers["www-authenticate"] = R"(Basic realm="judge", charset="UTF-8")";
  if (fault.retry_after) response.headers["retry-after"] = std::to_string(fault.retry_after);
  return response;
}

Response preflight_answer() {
  return {.headers = {{"access-control-allow-methods", "GET, POST"},
                      {"access-control-allow-headers", "authorization, content-type, idempotency-key"}}};
}

}  // namespace

Clics::Clics(Daemon& daemon, Log log) : daemon_{daemon}, log_{std::move(log)}, routes_{clics_reading_routes()} {
  append(routes_, clics_posting_routes());
}

const Route& Clics::admit(Call& call) const {
  const Request& request = call.request;
  const Strings path = path_within_clics(request.path);
  const auto route = std::ranges::find_if(
      routes_, [&](const Route& own) { return own.method == request.method && match(own.path, path); });
  if (route == routes_.end())
    throw InputError{"this server has no " + request.method + " " + target_of(request.path) +
                         "; a contest's `access` lists what it has",
                     Refusal::NotFound};
  call.captured = *match(route->path, path);
  if (request.method != "GET") refuse_forms_of_browsers(request);
  call.identify = identification_in(call);
  call.viewer = call.identify();
  if (call.viewer.role == Role::Stranger && !is_open_to(Role::Stranger, route->action))
    throw InputError{"this needs a username and a password, or a key", Refusal::Unauthorized};
  return *route;
}

Response Clics::completed(const Call& call, Response response) {
  response.headers["access-control-allow-origin"] = "*";
  response.sender = sender_of(call.viewer);
  daemon_.count(response);
  return response;
}

Admission Clics::clear(const Request& head) {
  Call call{.daemon = daemon_, .course = daemon_.course, .request = head};
  Admission admission;
  try {
    admit(call);
  } catch (const std::exception& error) {
    admission.refusal = completed(call, clics_error(fault_of(error, log_)));
  }
  admission.sender = sender_of(call.viewer);
  return admission;
}

Response Clics::handle(Request request) {
  Call call{.daemon = daemon_, .course = daemon_.course, .request = std::move(request)};
  if (call.request.method == "OPTIONS") return completed(call, preflight_answer());
  try {
    const Route& route = admit(call);
    const bool is_stranger = call.viewer.role == Role::Stranger;
    daemon_.requests.charge(is_stranger ? Viewer{.user = "at " + call.request.address} : call.viewer, now());
    return completed(call, route.answer(call));
  } catch (const std::exception& error) {
    return completed(call, clics_error(fault_of(error, log_)));
  }
}

}  // namespace judge::http
