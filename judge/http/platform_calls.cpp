#include "judge/http/platform_calls.hpp"

#include "judge/http/transport/client.hpp"

namespace judge::http {

lti::Send platform_sender(std::stop_token stop) {
  const Bounds bounds{.time = std::chrono::seconds{20}, .size = 16 * kMiB, .stop = std::move(stop)};
  return [bounds](const lti::Call& call) {
    Request request{.method = call.method, .headers = call.headers, .body = call.body};
    request.headers["user-agent"] = "judge";  // Canvas refuses a request without one.
    Response response = send_within(bounds, call.url, request);
    return lti::Answer{.status = response.status,
                       .reason = std::move(response.reason),
                       .link = std::move(response.headers["link"]),
                       .body = std::move(response.body)};
  };
}

}  // namespace judge::http
