#include "judge/http/transport/message.hpp"

#include "judge/wire/bodies.hpp"
#include "judge/wire/json.hpp"

namespace judge::http {

Response json_response(std::string json, unsigned status) {
  json += '\n';
  return {.status = status, .headers = {{"content-type", "application/json"}}, .body = std::move(json)};
}

Response error_response(unsigned status, const std::string& code, const Message& message, int64_t retry_after) {
  Response response = json_response(to_json(ErrorBody{message, code}), status);
  if (retry_after) response.headers["retry-after"] = std::to_string(retry_after);
  if (status == 401) response.headers["www-authenticate"] = "Bearer";
  return response;
}

}  // namespace judge::http
