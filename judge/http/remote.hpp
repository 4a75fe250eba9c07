#pragma once

#include "judge/http/transport/client.hpp"
#include "judge/model/submission.hpp"
#include "judge/wire/json.hpp"

namespace judge::http {

/// A daemon's API as the commands call it. A refusal becomes the InputError that it was on the server. It waits out
/// rate limits and restarts, so every request must be one that is safe to repeat.
class Remote {
 public:
  Remote(const std::string& url, std::string key);

  template <class Answer>
  Answer get(const Strings& path, const Fields& query = {}) {
    return from_json<Answer>(call({.path = path, .query = query}).body);
  }
  /// An empty piece comes before the first. It comes again if the answer has to start over.
  void get_in_pieces(const Strings& path, const Fields& query, const Client::OnPiece& on_piece) {
    call({.path = path, .query = query}, on_piece);
  }
  template <class Answer>
  Answer post(const Strings& path, const auto& body, const Fields& headers = {}, const Fields& query = {}) {
    return from_json<Answer>(
        call({.method = "POST", .path = path, .query = query, .headers = headers, .body = to_json(body)}).body);
  }

  template <class Answer>
  Answer remove(const Strings& path, const Fields& query = {}) {
    return from_json<Answer>(call({.method = "DELETE", .path = path, .query = query}).body);
  }

  /// Reports each test once as it finishes, and returns the judged submission.
  Submission follow(SubmissionId id, const OnTest& on_test);

 private:
  Response call(Request request, const std::function<void(std::string_view)>& on_piece = {});

  Client client_;
  std::string key_;
  bool has_answered_ = false;
};

}  // namespace judge::http
