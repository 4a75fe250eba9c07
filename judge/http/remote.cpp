#include "judge/http/remote.hpp"

#include <fmt/core.h>

#include <set>
#include <thread>

#include "judge/model/errors.hpp"
#include "judge/wire/bodies.hpp"

namespace judge::http {
namespace {

[[noreturn]] void throw_refusal(const Response& response) {
  if (!response.body.starts_with("{\"error\""))
    throw std::runtime_error{
        fmt::format("the server answered {}, and not as a judge does; check the address", response.status)};
  const Message message = from_json<ErrorBody>(response.body).error;
  if (response.status >= 500) throw Error{message};
  throw InputError{message};
}

}  // namespace

Remote::Remote(const std::string& url, std::string key)
    : client_{parse_address(url), Redirects::Follow}, key_{std::move(key)} {}

Response Remote::call(Request request, const std::function<void(std::string_view)>& on_piece) {
  using namespace std::chrono_literals;
  request.path.insert(request.path.begin(), {"api", "v1"});
  request.headers.insert({{"authorization", "Bearer " + key_}, {"content-type", "application/json"}});
  for (const auto deadline = std::chrono::steady_clock::now() + 60s;;) {
    const bool may_retry = std::chrono::steady_clock::now() < deadline;
    std::chrono::seconds pause{1};
    try {
      Response response = client_.send(request, on_piece);
      has_answered_ = true;
      if (response.status / 100 == 2) return response;
      if (!may_retry || !contains(std::array{429U, 502U, 503U}, response.status)) throw_refusal(response);
      pause *= std::clamp<int64_t>(parse_integer(response.headers["retry-after"]).value_or(1), 1, 60);
    } catch (const Unreachable& error) {
      // One that never answered is more likely a wrong address than a restart.
      if (!may_retry || !has_answered_)
        throw Error{error.what() + std::string{"; check the address, and that a daemon runs there"},
                    Remedy::StartDaemon};
    }
    std::this_thread::sleep_for(pause);
  }
}

Submission Remote::follow(SubmissionId id, const OnTest& on_test) {
  std::set<std::string> reported;
  std::optional<Submission> judged;
  std::string pending;
  const auto on_piece = [&](std::string_view piece) {
    pending += piece;
    for (size_t end = 0; (end = pending.find("\n\n")) != std::string::npos; pending.erase(0, end + 2)) {
      const Strings lines = lines_of(std::string_view{pending}.substr(0, end));
      if (lines.size() != 2 || !lines[1].starts_with("data: ")) continue;
      if (lines[0] == "event: done") judged = from_json<Submission>(lines[1].substr(6));
      if (lines[0] != "event: test") continue;
      if (const auto test = from_json<TestResult>(lines[1].substr(6)); reported.insert(test.name).second && on_test)
        on_test(test);
    }
  };
  for (; !judged; pending.clear()) call({.path = {"submissions", std::to_string(id), "events"}}, on_piece);
  return *judged;
}

}  // namespace judge::http
