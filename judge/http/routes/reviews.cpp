// Comments on lines of code, and requests for a regrade.

#include "judge/http/route.hpp"
#include "judge/service/submissions/comments.hpp"
#include "judge/service/submissions/regrades.hpp"
#include "judge/wire/json.hpp"

namespace judge::http {
namespace {

std::string text_in_body(const Call& call, const std::string& key) {
  const Fields fields = flat_json(call.request.body);
  if (!fields.contains(key)) throw InputError{"`" + key + "` is missing; send it as a string"};
  return fields.at(key);
}

Response post_comment(Call& call) {
  auto comment = from_json<LineComment>(call.request.body);
  comment.submission = call.number();
  return json_response(to_json(add_comment(call.course, call.viewer, comment)));
}

Response post_comment_edit(Call& call) {
  return json_response(to_json(edit_comment(call.course, call.viewer, call.number(), text_in_body(call, "text"))));
}

Response delete_comment(Call& call) {
  return json_response(to_json(remove_comment(call.course, call.viewer, call.number())));
}

Response get_regrades(Call& call) {
  return json_response(to_json(list_regrades(call.course, call.viewer, !take_switch(call.request.query, "all"))));
}

Response post_regrade(Call& call) {
  return json_response(to_json(ask_for_regrade(call.course, call.viewer, call.number(), text_in_body(call, "reason"))));
}

Response post_regrade_answer(Call& call) {
  return json_response(to_json(answer_regrade(call.course, call.viewer, call.number(), text_in_body(call, "answer"))));
}

}  // namespace

Routes review_routes() {
  return {{"POST", "/api/v1/submissions/{id}/comments", Action::Mark, post_comment},
          {"POST", "/api/v1/comments/{id}", Action::Mark, post_comment_edit},
          {"DELETE", "/api/v1/comments/{id}", Action::Mark, delete_comment},
          {"GET", "/api/v1/regrades", Action::ReadSubmissions, get_regrades},
          {"POST", "/api/v1/submissions/{id}/regrades", Action::Submit, post_regrade},
          {"POST", "/api/v1/regrades/{id}/answer", Action::Mark, post_regrade_answer}};
}

}  // namespace judge::http
