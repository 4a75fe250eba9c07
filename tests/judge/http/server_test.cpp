#include "judge/http/transport/server.hpp"

#include <arpa/inet.h>
#include <poll.h>

#include <future>

#include "judge/http/multipart.hpp"
#include "judge/http/shared_answer.hpp"
#include "judge/service/rate.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/property.hpp"

namespace judge::test {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

class Server : public testing::Test, http::Handler {
 protected:
  Server() { start(1s); }

  void start(Millis idle) {
    http::Handler& handler = *this;
    server_.emplace(http::parse_address("127.0.0.1:0"), handler,
                    http::ServerLimits{.connections = 4,
                                       .header = 1000,
                                       .small_body = 10,
                                       .body = 100,
                                       .idle = idle,
                                       .share = {.waits = 2, .bytes = 150}});
  }
  /// Returns when the server has answered the head.
  [[nodiscard]] Fd asking(const std::string& target, const std::string& user) const {
    Fd socket = connected("GET " + target + " HTTP/1.1\r\nuser: " + user + "\r\n\r\n");
    char first = 0;
    sandbox::check(::read(socket.get(), &first, 1), "read");
    return socket;
  }
  /// Handlers of `?stall` wait for this.
  std::atomic<bool> may_answer = false;
  std::atomic<size_t> stalled = 0;

  static std::string rest_of(const Fd& socket) { return read_stream(socket.get(), kMiB); }

  [[nodiscard]] Fd connected(std::string_view bytes) const {
    Fd socket{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    const auto port = static_cast<uint16_t>(std::stoi(http::parse_address(server_->url()).port));
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    sandbox::check(::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), "connect");
    write_all(socket, bytes);
    return socket;
  }
  /// All that the server says until it closes the connection.
  [[nodiscard]] std::string answer_to(std::string_view bytes) const {
    return read_stream(connected(bytes).get(), kMiB);
  }

 private:
  struct Endless final : http::Feed {
    void start(std::function<void()>) override {}
    Piece next(bool closing) override { return {closing ? "let go" : ""}; }
  };

  http::Admission clear(const http::Request& head) override {
    if (head.query.contains("refuse")) return {.refusal = http::Response{403}};
    return {.sender = {head.header("user")}};
  }
  http::Response handle(http::Request request) override {
    if (request.query.contains("stall")) {
      ++stalled;
      may_answer.wait(false);
    }
    if (request.query.contains("large"))
      return {.sender = {request.header("user")},
              .large_body = {.size = 1024 * kGiB, .read = [](Bytes, Bytes most) { return std::string(most, 'x'); }}};
    return {.headers = {{"x-echo", request.query["q"]}},
            .body = join(request.path, "|") + request.body,
            .feed = request.query.contains("wait") ? std::make_shared<Endless>() : nullptr,
            .streamed = request.query.contains("wait"),
            .sender = {request.header("user")}};
  }

  std::optional<http::Server> server_;
};

TEST_F(Server, EachLimitHasItsStatus) {
  EXPECT_THAT(answer_to("GET / HTTP/1.1\r\nx: " + std::string(2000, 'a') + "\r\n\r\n"), StartsWith("HTTP/1.1 431"));
  EXPECT_THAT(answer_to("POST / HTTP/1.1\r\nuser: ada\r\ncontent-length: 101\r\n\r\n"), StartsWith("HTTP/1.1 413"));
  EXPECT_THAT(answer_to("POST / HTTP/1.1\r\ntransfer-encoding: chunked\r\n\r\nff\r\n" + std::string(255, 'a')),
              StartsWith("HTTP/1.1 413"));
  EXPECT_THAT(answer_to("POST / HTTP/1.1\r\ncontent-length: 9\r\n\r\nhalf"), StartsWith("HTTP/1.1 408"));
  EXPECT_THAT(answer_to("\x16\x03\x01 not HTTP\r\n\r\n"),
              AllOf(StartsWith("HTTP/1.1 400"), HasSubstr(R"("code":"invalid")")));
  EXPECT_EQ(answer_to(""), "");
}

TEST_F(Server, AStrangerOrSomeoneRefusedIsAnsweredBeforeTheBody) {
  EXPECT_THAT(answer_to("POST / HTTP/1.1\r\ncontent-length: 11\r\n\r\n"), StartsWith("HTTP/1.1 413"));
  EXPECT_THAT(answer_to("POST /?refuse HTTP/1.1\r\ncontent-length: 11\r\n\r\n"), StartsWith("HTTP/1.1 403"));
}

TEST_F(Server, WhoeverHasTheMostConnectionsMakesRoom) {
  start(10min);
  const std::array held{asking("/", "ada"), asking("/", "eve"), asking("/", "eve"), asking("/", "eve")};
  EXPECT_THAT(answer_to("GET / HTTP/1.0\r\n\r\n"), StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(rest_of(held[1]), HasSubstr("200 OK"));
  write_all(held[0], "GET /still HTTP/1.0\r\n\r\n");
  EXPECT_THAT(rest_of(held[0]), testing::EndsWith("still"));
}

TEST_F(Server, WhereEachHasOneConnectionTheNextIsToldToComeBack) {
  start(10min);
  const std::array held{asking("/", "a"), asking("/", "b"), asking("/", "c"), asking("/", "d")};
  EXPECT_THAT(answer_to("GET / HTTP/1.0\r\n\r\n"), AllOf(StartsWith("HTTP/1.1 503"), HasSubstr("retry-after: ")));
}

TEST_F(Server, RequestsThatGaveWayWhileTheyWaitedAreFewAndAreNotCarriedOut) {
  start(10min);
  std::vector<Fd> sockets;
  const auto ask = [&] { sockets.push_back(connected("GET /?stall HTTP/1.0\r\n\r\n")); };
  constexpr size_t kHandlerThreads = 48;
  for (size_t i = 1; i <= kHandlerThreads; ++i) {
    ask();
    EXPECT_TRUE(eventually([&] { return stalled == i; }));
  }
  pollfd last{-1, POLLIN};
  for (int i = 0; i < 500 && ::poll(&last, 1, 20) == 0; ++i) {
    ask();
    last.fd = sockets.back().get();
  }
  may_answer = true;
  may_answer.notify_all();
  EXPECT_THAT(rest_of(sockets.back()), StartsWith("HTTP/1.1 503"));
  for (const Fd& socket : sockets) rest_of(socket);
  EXPECT_LE(stalled, kHandlerThreads + 4);
}

TEST(SharedAnswer, IsNotGivenOutWhileMakingTheNextHangs) {
  http::SharedAnswer shared{0ms};
  const auto fine = [] { return http::Response{200}; };
  EXPECT_EQ(shared.get(fine).status, 200U);
  shared.get([&] {
    EXPECT_EQ(std::async(std::launch::async, [&] { return shared.get(fine); }).get().status, 503U);
    return fine();
  });
}

TEST_F(Server, AWaitEndsWhenItsClientLeavesOrHasTooMany) {
  const Fd left = asking("/?wait", "ada");
  ::shutdown(left.get(), SHUT_WR);
  EXPECT_THAT(rest_of(left), testing::EndsWith("let go"));

  const std::array waits{asking("/?wait", "eve"), asking("/?wait", "eve"), asking("/?wait", "eve")};
  EXPECT_THAT(rest_of(waits[0]), testing::EndsWith("let go"));
}

TEST_F(Server, OfTwoBodiesThatAreOverAShareOneGivesWay) {
  start(10min);
  const std::string unfinished = "POST / HTTP/1.0\r\nuser: eve\r\ncontent-length: 100\r\n\r\n" + std::string(99, 'a');
  const std::array sockets{connected(unfinished), connected(unfinished)};
  std::array<pollfd, 2> waiting{{{sockets[0].get(), POLLIN}, {sockets[1].get(), POLLIN}}};
  ASSERT_EQ(::poll(waiting.data(), waiting.size(), 100'000), 1);
  const size_t refused = waiting[0].revents ? 0 : 1;
  EXPECT_THAT(rest_of(sockets.at(refused)), StartsWith("HTTP/1.1 429"));
  write_all(sockets.at(1 - refused), "a");
  EXPECT_THAT(rest_of(sockets.at(1 - refused)), StartsWith("HTTP/1.1 200"));
}

TEST_F(Server, ALargeBodyTakesOfItsClientsShare) {
  start(10min);
  const Fd download = asking("/?large", "eve");
  const std::string path(200, 'a');
  EXPECT_THAT(answer_to("GET /" + path + " HTTP/1.0\r\nuser: eve\r\n\r\n"), testing::EndsWith(path));
  EXPECT_NO_THROW(read_stream(download.get(), 256 * kMiB));  // It ends long before all is sent.
}

TEST_F(Server, RequestsShareAConnectionAndTextCannotBecomeAHeader) {
  EXPECT_THAT(answer_to("GET /a%2Fb/c?q=x%0D%0Aevil:+1 HTTP/1.1\r\n\r\nPOST /d HTTP/1.1\r\nconnection: "
                        "close\r\ncontent-length: 1\r\n\r\n!"),
              AllOf(HasSubstr("x-echo: xevil: 1\r\n\r\na/b|cHTTP/1.1 200"), testing::EndsWith("d!")));
}

TEST(Url, AnyTextSurvivesAsASegmentAndAsAField) {
  for_all([](const std::string& text) {
    http::Request request;
    return http::parse_target(http::target_of({"x" + text}, {{"q", text}}), request) &&
           request.path == Strings{"x" + text} && request.query["q"] == text;
  });
}

TEST(Multipart, AFormThatIsCutAnywhereIsRefused) {
  const std::string body =
      "--b\r\nContent-Disposition: form-data; name=\"f\"; filename=\"a;=.c\"\r\n\r\n\r\n--\r\n--b--";
  http::Request request{.headers = {{"content-type", "multipart/form-data; boundary=b"}}, .body = body};
  EXPECT_EQ(http::parse_multipart(request).files, (Files{{"a;=.c", "\r\n--"}}));
  while (!request.body.empty()) {
    request.body.pop_back();
    EXPECT_THAT(refusal_of([&] { http::parse_multipart(request); }), HasSubstr("cut short"));
  }
}

TEST(Rate, AllowsABurstAndThenRefillsSteadily) {
  Rate rate{3, "tries"};
  for (int i = 0; i < 3; ++i) rate.charge({"ada", Role::Student}, Time{1h});
  EXPECT_THAT(refusal_of([&] { rate.charge({"ada", Role::Student}, Time{1h + 5s}); }), HasSubstr("in 15 s"));
  EXPECT_NO_THROW(rate.charge({"bob", Role::Student}, Time{1h}));
  EXPECT_NO_THROW(rate.charge({"ada", Role::Student}, Time{1h + 20s}));
}

}  // namespace judge::test
