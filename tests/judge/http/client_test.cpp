#include "judge/http/transport/client.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <sys/wait.h>

#include <csignal>
#include <mutex>
#include <thread>

#include "sandbox/subprocess.hpp"
#include "tests/support/fixtures.hpp"

namespace judge::test::client_test {

using http::Redirects;
using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;
using testing::ThrowsMessage;

/// A server on a loopback port, for one connection at a time. It gives its answers in turn, and then repeats the last.
/// After one that says `connection: close`, it does that.
class ScriptedServer {
 public:
  explicit ScriptedServer(Strings answers) : answers_{std::move(answers)} {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    sandbox::check(::bind(listener_.get(), reinterpret_cast<sockaddr*>(&address), size), "bind");
    sandbox::check(::listen(listener_.get(), 1), "listen");
    sandbox::check(::getsockname(listener_.get(), reinterpret_cast<sockaddr*>(&address), &size), "getsockname");
    port = std::to_string(ntohs(address.sin_port));
    thread_ = std::jthread{[this] {
      while (const Fd peer{::accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC)}) serve(peer);
    }};
  }
  ~ScriptedServer() { ::shutdown(listener_.get(), SHUT_RDWR); }

  [[nodiscard]] std::string url() const { return "http://127.0.0.1:" + port; }
  /// Each with its body.
  Strings requests() {
    const std::scoped_lock lock{mutex_};
    return requests_;
  }

  std::string port;
  std::atomic<int> connections = 0;

 private:
  /// Empty once the peer has left.
  static std::string read_request(const Fd& peer) {
    std::string head;
    for (char next = 0; !head.ends_with("\r\n\r\n"); head += next)
      if (::read(peer.get(), &next, 1) != 1) return {};
    const std::string label = "content-length:";
    const size_t at = lower(head).find(label);
    std::string body(at == std::string::npos ? 0 : std::stoul(head.substr(at + label.size())), '\0');
    if (!body.empty()) ::recv(peer.get(), body.data(), body.size(), MSG_WAITALL);
    return head + body;
  }

  void serve(const Fd& peer) {
    ++connections;
    for (std::string request = read_request(peer); !request.empty(); request = read_request(peer)) {
      const std::scoped_lock lock{mutex_};
      const std::string& answer = answers_.at(std::min(requests_.size(), answers_.size() - 1));
      requests_.push_back(request);
      ::send(peer.get(), answer.data(), answer.size(), MSG_NOSIGNAL);
      if (has(answer, "connection: close")) return;
    }
  }

  Strings answers_, requests_;
  std::mutex mutex_;
  Fd listener_{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  std::jthread thread_;
};

/// Sets a variable of the environment while it lives.
class Variable {
 public:
  Variable(const char* name, const std::string& value) : name_{name} {
    if (const char* before = std::getenv(name)) before_ = before;
    ::setenv(name, value.c_str(), 1);
  }
  ~Variable() {
    if (before_)
      ::setenv(name_, before_->c_str(), 1);
    else
      ::unsetenv(name_);
  }

 private:
  const char* name_;
  std::optional<std::string> before_;
};

/// Takes https for `localhost` and passes it on to a plain server. Clients trust its certificate while it lives.
class TlsFront {
 public:
  explicit TlsFront(const ScriptedServer& server) {
    ::waitpid(start("/usr/bin/openssl",
                    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem "
                    "-subj /CN=localhost -addext subjectAltName=DNS:localhost"),
              nullptr, 0);
    socat_ =
        start("/usr/bin/socat",
              "-d -d OPENSSL-LISTEN:0,bind=127.0.0.1,cert=cert.pem,key=key.pem,verify=0 TCP:127.0.0.1:" + server.port);
  }
  ~TlsFront() {
    ::kill(socat_, SIGKILL);
    ::waitpid(socat_, nullptr, 0);
  }

  [[nodiscard]] std::string url() const {
    const std::string mark = "127.0.0.1:";
    EXPECT_TRUE(eventually([&] { return has(read_all(log_.file()), mark); }));
    const std::string log = read_all(log_.file());
    return "https://localhost:" + words_of(log.substr(log.find(mark) + mark.size())).front();
  }

 private:
  [[nodiscard]] pid_t start(const Path& program, const std::string& arguments) const {
    const Fd null = Fd::open("/dev/null", O_RDWR);
    return sandbox::start_subprocess({.program = program,
                                      .arguments = words_of(arguments),
                                      .folder = folder_.path(),
                                      .input = null.get(),
                                      .output = null.get(),
                                      .errors = log_.file().get()});
  }

  TempDir folder_;
  Variable trusted_{"SSL_CERT_FILE", folder_ / "cert.pem"};
  sandbox::Output log_;
  pid_t socat_ = 0;
};

namespace {

std::string answer(int status, const std::string& body = "") {
  return fmt::format("HTTP/1.1 {} X\r\ncontent-length: {}\r\n\r\n{}", status, body.size(), body);
}

std::string redirect(int status, const std::string& location) {
  return fmt::format("HTTP/1.1 {} X\r\nLocation: {}\r\ncontent-length: 5\r\n\r\nmoved", status, location);
}

http::Response post(const std::string& url, Redirects redirects = Redirects::Follow) {
  return http::Client{http::parse_address(url), redirects}.send(
      {.method = "POST",
       .path = {"a"},
       .headers = {{"authorization", "Bearer secret"}, {"cookie", "secret"}},
       .body = "work"});
}

}  // namespace

TEST(Client, KeepsItsConnectionAndAddsNoHeaderOfItsOwn) {
  ScriptedServer server{{answer(200, "fine")}};
  http::Client client{http::parse_address(server.url() + "/prefix")};
  EXPECT_EQ(client.send({.method = "POST", .body = std::string(2 * kMiB, 'a')}).body, "fine");
  EXPECT_EQ(client.send({.path = {"..", "a b"}, .query = {{"q", "1"}}}).body, "fine");
  EXPECT_EQ(server.connections, 1);
  const Strings requests = server.requests();
  EXPECT_EQ(requests.at(0).substr(0, requests[0].size() - (2 * kMiB)),
            "POST /prefix HTTP/1.1\r\nHost: 127.0.0.1:" + server.port + "\r\nContent-Length: 2097152\r\n\r\n");
  EXPECT_EQ(requests.at(1), "GET /prefix/../a%20b?q=1 HTTP/1.1\r\nHost: 127.0.0.1:" + server.port + "\r\n\r\n");
}

TEST(Client, StreamsOnlyA200AndPassesOnWhatTheCallbackThrows) {
  const ScriptedServer server{{answer(404, "absent"), "HTTP/1.1 200 X\r\nconnection: close\r\n\r\nevents"}};
  http::Client client{http::parse_address(server.url())};
  std::string streamed;
  const auto collect = [&](std::string_view piece) { streamed += piece; };
  EXPECT_EQ(client.send({}, collect).body, "absent");
  const auto refuse = [](std::string_view piece) {
    if (!piece.empty()) throw std::domain_error{"enough"};
  };
  EXPECT_THROW(client.send({}, refuse), std::domain_error);
  EXPECT_EQ(client.send({}, collect).body, "");
  EXPECT_EQ(streamed, "events");
}

TEST(Client, AnAnswerThatIsCutShortIsUnreachable) {
  const ScriptedServer server{{"HTTP/1.1 200 X\r\nconnection: close\r\ncontent-length: 9\r\n\r\nhalf"}};
  EXPECT_THAT([&] { post(server.url()); }, ThrowsMessage<http::Unreachable>(StartsWith("cannot reach 127.0.0.1:")));
}

TEST(Client, AHeaderMustBeOneLine) {
  ScriptedServer server{{answer(200)}};
  http::Client client{http::parse_address(server.url())};
  EXPECT_EQ(refusal_of([&] { client.send({.headers = {{"key", "a\r\nb: c"}}}); }), "the key must be one line");
  EXPECT_THAT(server.requests(), IsEmpty());
}

TEST(Client, UsesTheProxyOfTheEnvironmentButNotForLoopback) {
  ScriptedServer proxy{{answer(200, "by proxy")}};
  const ScriptedServer server{{answer(200, "direct")}};
  const Variable proxy_address{"http_proxy", proxy.url()};
  const Variable exceptions{"no_proxy", "other.invalid"};
  EXPECT_EQ(post("http://judge.invalid").body, "by proxy");
  EXPECT_EQ(post(server.url()).body, "direct");
  EXPECT_EQ(post("http://localhost:" + server.port).body, "direct");
  EXPECT_THAT(proxy.requests(), ElementsAre(StartsWith("POST http://judge.invalid/a ")));
}

TEST(Client, AProxyForHttpsIsAskedForATunnelAndSeesNoKey) {
  ScriptedServer proxy{{answer(403)}};
  const Variable proxy_address{"https_proxy", proxy.url()};
  const Variable exceptions{"no_proxy", "other.invalid"};
  EXPECT_THROW(post("https://judge.invalid"), http::Unreachable);
  EXPECT_THAT(proxy.requests(), ElementsAre(AllOf(StartsWith("CONNECT judge.invalid:443 "), Not(HasSubstr("secret")))));
}

TEST(Client, ARedirectIsReturnedUnlessTheCallerWantsItFollowed) {
  const ScriptedServer server{{redirect(303, "/b")}};
  const http::Response response = post(server.url(), Redirects::Return);
  EXPECT_EQ(response.status, 303U);
  EXPECT_EQ(response.headers.at("location"), "/b");
}

TEST(Client, ARedirectWithinTheOriginKeepsTheMethodTheBodyAndTheKey) {
  for (const int status : {301, 302, 303, 307, 308}) {
    ScriptedServer server{{redirect(status, "/b"), answer(200, "fine")}};
    EXPECT_EQ(post(server.url()).body, "fine");
    EXPECT_THAT(server.requests().at(1), AllOf(StartsWith("POST /b "), HasSubstr("Bearer secret"), EndsWith("work")));
  }
}

TEST(Client, TheKeyIsNotSentToAnotherPortOrHost) {
  ScriptedServer other{{answer(200, "fine"), answer(401)}};
  const ScriptedServer first{{redirect(307, other.url())}};
  EXPECT_EQ(post(first.url()).body, "fine");
  EXPECT_THAT([&] { post(first.url()); }, ThrowsMessage<std::runtime_error>(HasSubstr("redirects to " + other.url())));
  EXPECT_THAT(other.requests(), AllOf(SizeIs(2), Each(AllOf(Not(HasSubstr("secret")), EndsWith("work")))));

  ScriptedServer proxy{{redirect(307, "http://b.invalid/"), redirect(307, "http://a.invalid/back"), answer(200)}};
  const Variable proxy_address{"http_proxy", proxy.url()};
  const Variable exceptions{"no_proxy", "other.invalid"};
  post("http://a.invalid");
  EXPECT_THAT(proxy.requests(), ElementsAre(HasSubstr("secret"), Not(HasSubstr("secret")), Not(HasSubstr("secret"))));
}

TEST(Client, ARedirectFromHttpsToHttpOrToAnotherSchemeIsRefused) {
  const ScriptedServer plain{{answer(200)}};
  const ScriptedServer secured{{redirect(307, plain.url())}};
  const TlsFront front{secured};
  EXPECT_THAT([&] { post(front.url()); }, ThrowsMessage<std::runtime_error>(HasSubstr("redirects to http,")));
  const ScriptedServer to_ftp{{redirect(307, "ftp://127.0.0.1:" + plain.port)}};
  EXPECT_THAT([&] { post(to_ftp.url()); }, ThrowsMessage<std::runtime_error>(HasSubstr("redirects to ftp,")));
  EXPECT_EQ(plain.connections, 0);
}

TEST(Client, RedirectsInACircleEnd) {
  ScriptedServer server{{redirect(307, "/a")}};
  EXPECT_THAT([&] { post(server.url()); }, ThrowsMessage<std::runtime_error>(HasSubstr("more than 5 times")));
  EXPECT_THAT(server.requests(), SizeIs(6));
}

TEST(Client, NeverTakesTheStartOfAHostsNameForAnAddress) {
  try {
    EXPECT_EQ(http::parse_address("https://10.0.0.1.example.org").host, "10.0.0.1.example.org");
  } catch (const InputError& error) {  // With Boost 1.81.
    EXPECT_THAT(error.what(), HasSubstr("is not an address"));
  }
}

TEST(SendWithin, GivesTheReasonAndEveryLinkAndFollowsNoRedirect) {
  ScriptedServer server{
      {"HTTP/1.1 302 Try there\r\nlink: <a>\r\nlocation: /b\r\nlink: <b>\r\n"
       "connection: close\r\ncontent-length: 0\r\n\r\n"}};
  const http::Response response =
      http::send_within({.time = Millis{60'000}, .size = kKiB}, server.url() + "/a?b&b", {});
  EXPECT_EQ(response.reason, "Try there");
  EXPECT_EQ(response.headers.at("link"), "<a>, <b>");
  EXPECT_THAT(server.requests(), ElementsAre(StartsWith("GET /a?b&b ")));
}

TEST(SendWithin, GivesUpOnWhatIsTooLargeOrTooSlowAndWhenItIsStopped) {
  const auto failure_with = [](const std::string& reply, const http::Bounds& bounds) {
    const ScriptedServer server{{reply}};
    try {
      return "status " + std::to_string(http::send_within(bounds, server.url(), {}).status);
    } catch (const http::Unreachable& error) {
      return std::string{error.what()};
    }
  };
  const http::Bounds small{.time = Millis{60'000}, .size = kKiB};
  const std::string endless = "HTTP/1.1 200 X\r\n\r\nand so on";
  EXPECT_THAT(failure_with(answer(200, std::string(kKiB, 'a')), small), HasSubstr("is over 1"));
  EXPECT_THAT(failure_with("HTTP/1.1 200 X\r\na: " + std::string(kKiB, 'a') + "\r\n", small), HasSubstr("is over 1"));
  EXPECT_THAT(failure_with(endless, {.time = Millis{100}, .size = kKiB}), testing::ContainsRegex("imed out|imeout"));
  const std::stop_source stopped;
  stopped.request_stop();
  EXPECT_THAT(failure_with(endless, {.time = Millis{60'000}, .size = kKiB, .stop = stopped.get_token()}),
              HasSubstr("is stopping"));
}

}  // namespace judge::test::client_test
