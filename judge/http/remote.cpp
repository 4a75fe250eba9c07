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
  throw InputError{message, response.status == 404 ? Refusal::NotFound : Refusal::Invalid};
}

struct ServerEvent {
  std::string name, data;
};

/// Each is `event: NAME` and `data: JSON`, and ends with an empty line. Anything else only keeps the stream alive.
std::vector<ServerEvent> take_whole_events(std::string& received) {
  constexpr std::string_view kName = "event: ";
  constexpr std::string_view kData = "data: ";
  constexpr std::string_view kEnd = "\n\n";
  std::vector<ServerEvent> events;
  for (size_t end = received.find(kEnd); end != std::string::npos; end = received.find(kEnd)) {
    const Strings lines = lines_of(std::string_view{received}.substr(0, end));
    received.erase(0, end + kEnd.size());
    if (lines.size() == 2 && lines[0].starts_with(kName) && lines[1].starts_with(kData))
      events.push_back({.name = lines[0].substr(kName.size()), .data = lines[1].substr(kData.size())});
  }
  return events;
}

}  // namespace

Remote::Remote(const std::string& url, std::string key)
    : client_{parse_address(url), Redirects::Follow}, key_{std::move(key)} {}

Response Remote::call(Request request, const std::function<void(std::string_view)>& on_piece) {
  using namespace std::chrono_literals;
  request.path.insert(request.path.begin(), {"api", "v1"});
  request.headers.insert({{"authorization", "Bearer " + key_}, {"content-type", "application/json"}});
  const Client::OnPiece take_piece = [&](std::string_view piece) {
    has_answered_ = true;
    on_piece(piece);
  };
  const auto deadline = std::chrono::steady_clock::now() + 60s;
  while (true) {
    const bool may_retry = std::chrono::steady_clock::now() < deadline;
    std::chrono::seconds pause{1};
    try {
      Response response = client_.send(request, on_piece ? take_piece : Client::OnPiece{});
      has_answered_ = true;
      if (response.status / 100 == 2) return response;
      const bool may_pass = contains(std::array{429U, 502U, 503U}, response.status);  // Too fast, or restarting.
      if (!may_retry || !may_pass) throw_refusal(response);
      pause *= std::clamp<int64_t>(parse_integer(response.headers["retry-after"]).value_or(1), 1, 60);
    } catch (const Unreachable& error) {
      // One that never answered is more likely a wrong address than a restart.
      if (!may_retry && has_answered_ && request.method == "POST")
        throw Error{error.what() +
                    std::string{"; this may have arrived all the same, so look before you send it again"}};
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
  const auto on_event = [&](const ServerEvent& event) {
    if (event.name == "done") judged = from_json<Submission>(event.data);
    if (event.name != "test") return;
    const auto test = from_json<TestResult>(event.data);
    const bool is_new = reported.insert(test.name).second;
    if (is_new && on_test) on_test(test);
  };
  // A stream that the daemon ends early, as when it restarts, is asked for again.
  while (!judged) {
    std::string received;
    call({.path = {"submissions", std::to_string(id), "events"}}, [&](std::string_view piece) {
      received += piece;
      std::ranges::for_each(take_whole_events(received), on_event);
    });
  }
  return *judged;
}

}  // namespace judge::http
