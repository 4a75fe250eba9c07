#include "judge/http/api.hpp"

#include "judge/service/people/sessions.hpp"

namespace judge::http {

Routes api_routes() {
  Routes all;
  for (const auto more :
       {submission_routes, review_routes, people_routes, problem_routes, class_routes, queue_routes, course_routes,
        assignment_routes, status_routes, statement_routes, lti_routes, contest_routes})
    append(all, more());
  return all;
}

std::pair<unsigned, std::string> status_of(Refusal refusal) {
  switch (refusal) {
    case Refusal::Invalid: break;
    case Refusal::Unauthorized: return {401, "unauthorized"};
    case Refusal::Forbidden: return {403, "forbidden"};
    case Refusal::NotFound: return {404, "not_found"};
    case Refusal::Conflict: return {409, "conflict"};
    case Refusal::TooLarge: return {413, "too_large"};
    case Refusal::BrokenProblem: return {422, "broken_problem"};
    case Refusal::TooFast: return {429, "too_fast"};
    case Refusal::Busy: return {503, "busy"};
  }
  return {400, "invalid"};
}

const Route* Api::route_for(const Request& request) const {
  for (const Route& route : routes_)
    if (route.method == request.method && match(route.path, request.path)) return &route;
  return nullptr;
}

Response Api::refusal_of_unrouted(const Request& request) const {
  Strings methods;
  for (const Route& route : routes_)
    if (match(route.path, request.path)) methods.push_back(route.method);
  if (methods.empty())
    return error_response(404, "not_found",
                          "there is no " + target_of(request.path) + "; /api/v1/openapi.yaml lists the routes");
  Response response = error_response(405, "wrong_method", "this route takes " + join(methods, " or "));
  response.headers["allow"] = join(methods, ", ");
  return response;
}

void Api::admit(const Route& route, Call& call) {
  constexpr std::string_view kScheme = "bearer ";
  call.captured = *match(route.path, call.request.path);
  if (is_open_to(Role::Stranger, route.action)) return;
  if (const std::string credentials = call.request.header("authorization"); lower(credentials).starts_with(kScheme)) {
    call.identify = [&course = call.course, key = credentials.substr(kScheme.size())] {
      return authenticate(course, key);
    };
    call.viewer = call.identify();
  }
  require(call.viewer, route.action, call.viewer.user);
}

Fault fault_of(const std::exception& error, const Log& log) {
  constexpr int64_t kShortlySeconds = 5;
  constexpr int64_t kLaterSeconds = 30;
  if (const auto* refused = dynamic_cast<const InputError*>(&error)) {
    const auto [status, code] = status_of(refused->refusal);
    Fault fault{.status = status, .code = code, .message = message_of(error)};
    if (const auto* too_fast = dynamic_cast<const TooFast*>(&error))
      fault.retry_after = too_fast->retry_after;
    else if (refused->refusal == Refusal::Busy || refused->refusal == Refusal::TooFast)
      fault.retry_after = kShortlySeconds;
    return fault;
  }
  if (dynamic_cast<const sandbox::Cancelled*>(&error))
    return {.status = 503,
            .code = "busy",
            .message = "the server is stopping; try again shortly",
            .retry_after = kShortlySeconds};
  log(message_of(error));
  if (is_disk_full(error))
    return {.status = 507,
            .code = "disk_full",
            .message = "the server's disk is full, so this was not stored; tell the staff, and try again later",
            .retry_after = kLaterSeconds};
  return {.status = 500, .code = "internal", .message = "the judge failed; the server's log says why"};
}

Response Api::refusal_of(const std::exception& error) {
  const Fault fault = fault_of(error, log_);
  return error_response(fault.status, fault.code, fault.message, fault.retry_after);
}

Admission Api::clear(const Request& head) {
  Call call{.daemon = daemon_, .course = daemon_.course, .request = head};
  Admission admission;
  try {
    if (const Route* route = route_for(head)) {
      admit(*route, call);
      admission.large_body = route->large_body;
    } else {
      admission.refusal = refusal_of_unrouted(head);
    }
  } catch (const std::exception& error) {
    admission.refusal = refusal_of(error);
  }
  if (admission.refusal) daemon_.count(*admission.refusal);
  admission.sender = sender_of(call.viewer);
  return admission;
}

Response Api::handle(Request request) {
  Call call{.daemon = daemon_, .course = daemon_.course, .request = std::move(request)};
  Response response;
  try {
    if (const Route* route = route_for(call.request)) {
      admit(*route, call);
      if (call.identify) daemon_.requests.charge(call.viewer, now());
      response = route->answer(call);
    } else {
      response = refusal_of_unrouted(call.request);
    }
  } catch (const std::exception& error) {
    response = refusal_of(error);
  }
  response.sender = sender_of(call.viewer);
  daemon_.count(response);
  return response;
}

}  // namespace judge::http
