#include "judge/http/judge0/judge0_api.hpp"

#include "judge/http/api.hpp"
#include "judge/http/transport/url.hpp"
#include "judge/service/people/sessions.hpp"
#include "judge/wire/binding.hpp"

namespace judge::http {
namespace {

constexpr Bytes kLargestBodyForMany = 32 * kMiB;

boost::json::object parameters_of(const Request& request) {
  boost::json::object parameters;
  Fields fields = request.query;
  const std::string_view body = trim(request.body);
  const std::string type = lower(request.header("content-type"));
  if (type.starts_with("multipart/")) throw InputError{"send the body as JSON, and not as a multipart form"};
  if (has(type, "json") || body.starts_with('{')) {
    boost::json::value parsed = body.empty() ? boost::json::object{} : wire::parse(body);
    if (!parsed.is_object()) throw InputError{"the body must be a JSON object"};
    parameters = std::move(parsed.get_object());
  } else {
    fields.merge(parse_fields(body));
  }
  for (const auto& [name, value] : fields) parameters[name] = value;
  return parameters;
}

Sender judge0_sender(const Viewer& viewer) { return {.user = viewer.user, .trusted = judge0::is_for_many(viewer)}; }

/// A page of any site may call, since it must bring a key and no cookie counts.
Response judge0_preflight(const Request& request) {
  return {.headers = {{"access-control-allow-methods", "GET, POST, DELETE"},
                      {"access-control-allow-headers", request.header("access-control-request-headers")},
                      {"access-control-max-age", "7200"}}};
}

}  // namespace

std::string Judge0Call::parameter(std::string_view name) const {
  const boost::json::value* value = parameters.if_contains(name);
  return value && value->is_string() ? std::string{value->get_string()} : "";
}

Response judge0_response(const boost::json::value& body, unsigned status) {
  return json_response(wire::serialise(body), status);
}

Response judge0_error(unsigned status, const std::string& message) {
  return judge0_response(boost::json::object{{"error", wire::encode(message)}}, status);
}

Judge0Api::Judge0Api(Daemon& daemon, Log log)
    : daemon_{daemon}, log_{std::move(log)}, routes_{judge0_submission_routes()} {
  append(routes_, judge0_information_routes());
}

Viewer Judge0Api::identify(const Request& request) const {
  if (!daemon_.judge0)
    throw InputError{"this server does not offer Judge0's API; its operator can turn that on", Refusal::NotFound};
  std::string key = request.header("x-auth-token");
  if (key.empty() && request.query.contains("X-Auth-Token")) key = request.query.at("X-Auth-Token");
  if (key.empty()) throw InputError{"this needs a key: send `X-Auth-Token: KEY`", Refusal::Unauthorized};
  return authenticate(daemon_.course, key);
}

Response Judge0Api::answer(const Viewer& viewer, Request request) {
  if (!judge0::is_for_many(viewer)) daemon_.requests.charge(viewer, now());
  Strings path{request.path.begin() + 1, request.path.end()};
  std::erase(path, "");
  for (const Judge0Route& route : routes_) {
    std::optional<Strings> captured = match(route.path, path);
    if (route.method != request.method || !captured) continue;
    boost::json::object parameters = parameters_of(request);
    Judge0Call call{.desk = *daemon_.judge0,
                    .viewer = viewer,
                    .request = std::move(request),
                    .captured = std::move(*captured),
                    .parameters = std::move(parameters)};
    return route.answer(call);
  }
  throw InputError{"Judge0's API has no " + request.method + " " + target_of(path), Refusal::NotFound};
}

Response Judge0Api::refusal_of(const std::exception& error) {
  const Fault fault = fault_of(error, log_);
  Response response = judge0_error(fault.status, fault.message.text);
  if (fault.retry_after) response.headers["retry-after"] = std::to_string(fault.retry_after);
  return response;
}

Response Judge0Api::completed(const Viewer& viewer, Response response) {
  response.headers["access-control-allow-origin"] = "*";
  response.sender = judge0_sender(viewer);
  daemon_.count(response);
  return response;
}

Admission Judge0Api::clear(const Request& head) try {
  const Viewer viewer = identify(head);
  return {.sender = judge0_sender(viewer), .large_body = judge0::is_for_many(viewer) ? kLargestBodyForMany : 0};
} catch (const std::exception& error) {
  return {.refusal = completed({}, refusal_of(error))};
}

Response Judge0Api::handle(Request request) {
  if (request.method == "OPTIONS") return completed({}, judge0_preflight(request));
  Viewer viewer;
  try {
    viewer = identify(request);
    return completed(viewer, answer(viewer, std::move(request)));
  } catch (const std::exception& error) {
    return completed(viewer, refusal_of(error));
  }
}

}  // namespace judge::http
