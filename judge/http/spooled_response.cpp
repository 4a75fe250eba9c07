#include "judge/http/spooled_response.hpp"

namespace judge::http {

Response with_body(Response response, Spool bytes) {
  if (bytes.is_in_memory()) {
    response.body = bytes.read({.size = bytes.size()});
    return response;
  }
  const auto shared = std::make_shared<const Spool>(std::move(bytes));
  response.body.clear();
  response.large_body = {.size = shared->size(), .read = [shared](Bytes start, Bytes most) {
                           return shared->read({.start = start, .size = most});
                         }};
  return response;
}

Response spooled_json_response(const std::function<void(const OnText&)>& write) {
  Spool text;
  write([&](std::string_view piece) { text.append(piece); });
  return with_body(json_response(""), std::move(text));
}

}  // namespace judge::http
