#include "judge/http/judge0/callback_calls.hpp"

#include "judge/http/transport/client.hpp"
#include "judge/judge0/limits.hpp"

namespace judge::http {

void put_callback(const std::string& url, const std::string& json) {
  const Request request{
      .method = "PUT", .headers = {{"content-type", "application/json"}, {"user-agent", "judge"}}, .body = json};
  send_within({.time = judge0::kCallbackTimeout, .size = kMiB}, url, request);
}

}  // namespace judge::http
