#include "judge/http/transport/server.hpp"

#include <fmt/core.h>
#include <poll.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <future>
#include <set>
#include <thread>

#include "judge/http/transport/shares.hpp"
#include "judge/model/errors.hpp"

namespace judge::http {
namespace serving {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace message = beast::http;
using asio::awaitable;
using asio::use_awaitable;
using asio::ip::tcp;
using boost::system::error_code;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// Most of them wait for a commit, and the more wait together, the fewer commits there are.
constexpr size_t kHandlerThreads = 48;

/// The status of a refusal that there is nobody left to tell.
constexpr unsigned kNoAnswer = 0;
constexpr int64_t kRetryAfterSeconds = 2;

enum class KeepAlive : uint8_t { No, Yes };

class Connection;

/// Touched only by the thread that moves the bytes.
struct Shared {
  Handler& handler;
  ServerLimits limits;
  asio::thread_pool& pool;
  Shares shares{limits};
  std::set<Connection*> connections;
  bool closing = false;
};

class Connection {
 public:
  Connection(Shared& shared, tcp::socket socket)
      : shared_{shared},
        socket_{std::move(socket)},
        peer_{socket_.remote_endpoint().address()},
        share_{shared.shares, peer_.to_string(), [this] { interrupt(); }} {
    shared_.connections.insert(this);
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { shared_.connections.erase(this); }

  awaitable<void> serve() {
    if (!shared_.shares.make_room_for(share_)) {
      const std::string why =
          fmt::format("the server has its {} connections; try again shortly", shared_.limits.connections);
      Response refusal = error_response(503, "busy", why, kRetryAfterSeconds);
      co_await send(std::move(refusal), KeepAlive::No);
    } else {
      bool can_take_more = true;
      while (can_take_more && !must_end()) can_take_more = co_await serve_one();
    }
    co_await linger();
  }

  /// Closes it if it is between requests, and otherwise has it finish.
  void begin_shutdown() {
    if (between_requests_) socket_.close();
    wake_timer_->cancel();
  }

  /// Fails the read or write under way if it is late.
  void check_deadline() {
    if (Clock::now() > deadline_ && socket_.is_open()) socket_.cancel();
  }

 private:
  using Parser = message::request_parser<message::string_body>;

  /// One that is evicted gets only the time to say so.
  void set_deadline_in(Millis time) { deadline_ = Clock::now() + (share_.is_evicted() ? 0ms : time); }

  void interrupt() {
    if (socket_.is_open()) socket_.cancel();
    wake_timer_->cancel();
  }

  [[nodiscard]] bool must_end() const { return shared_.closing || share_.is_evicted(); }

  bool has_client_left() {
    pollfd peer{.fd = socket_.native_handle(), .events = POLLRDHUP};
    return ::poll(&peer, 1, 0) > 0;
  }

  template <class Work>
  auto on_pool(Work work) {
    return asio::co_spawn(shared_.pool, call(std::move(work)), use_awaitable);
  }
  template <class Work>
  static awaitable<std::invoke_result_t<Work>> call(Work work) {
    co_return work();
  }

  /// Returns whether the connection can take another request.
  awaitable<bool> serve_one() {
    Parser parser;
    parser.header_limit(static_cast<uint32_t>(shared_.limits.header));
    parser.body_limit(UINT64_MAX);
    error_code error;
    between_requests_ = true;
    set_deadline_in(shared_.limits.idle);
    co_await message::async_read_header(socket_, buffer_, parser, asio::redirect_error(use_awaitable, error));
    between_requests_ = false;

    Request request;
    if (!error && !read_head(parser.get(), request)) error = message::error::bad_target;
    request.address = address_behind(request);
    std::optional<Response> refusal;
    if (error)
      refusal = refusal_of(error);
    else
      refusal = co_await read_body(parser, request);
    if (refusal) {
      if (refusal->status != kNoAnswer && parser.got_some()) co_await send(std::move(*refusal), KeepAlive::No);
      co_return false;
    }

    request.arrived = now();
    head_only_ = request.method == "HEAD";
    if (head_only_) request.method = "GET";
    share_.enter_handler();
    Response response = co_await on_pool(
        [&] { return share_.is_evicted() ? eviction_refusal() : shared_.handler.handle(std::move(request)); });
    share_.leave_handler();
    share_.hold_bytes(0);
    share_.belongs_to(response.sender);
    if (response.feed && !response.streamed) co_await drain_feed(response);
    const bool keep_alive = parser.keep_alive() && !response.streamed && !must_end();
    co_await send(std::move(response), keep_alive ? KeepAlive::Yes : KeepAlive::No);
    co_return keep_alive;
  }

  static bool read_head(const Parser::value_type& head, Request& request) {
    request.method = head.method_string();
    for (const auto& field : head) request.headers[lower(field.name_string())] = field.value();
    return parse_target(head.target(), request);
  }

  /// A proxy adds the address that it sees to the end of the header.
  [[nodiscard]] std::string address_behind(const Request& request) const {
    const std::string forwarded = request.header("x-forwarded-for");
    if (forwarded.empty() || !peer_.is_loopback()) return peer_.to_string();
    return std::string{trim(forwarded.substr(forwarded.rfind(',') + 1))};
  }

  /// Returns the refusal, if there is one.
  awaitable<std::optional<Response>> read_body(Parser& parser, Request& request) {
    const ServerLimits& limits = shared_.limits;
    const Bytes length = parser.content_length().value_or(0);
    body_limit_ = limits.small_body;
    if (parser.chunked() || length > body_limit_) {
      Admission admission = co_await on_pool([&] { return shared_.handler.clear(request); });
      share_.belongs_to(admission.sender);
      const bool is_admitted_stranger = !admission.refusal && admission.sender.user.empty();
      body_limit_ = std::max(is_admitted_stranger ? limits.small_body : limits.body, admission.large_body);
      if (length > body_limit_) co_return refusal_of(message::error::body_limit);
      if (admission.refusal) co_return std::move(admission.refusal);
    }
    parser.body_limit(body_limit_);
    if (lower(request.header("expect")) == "100-continue") co_await write("HTTP/1.1 100 Continue\r\n\r\n");

    error_code error;
    if (length > limits.small_body) buffer_.reserve(64 * kKiB);
    while (!error && !parser.is_done() && !share_.is_evicted()) {
      set_deadline_in(limits.idle);
      co_await message::async_read_some(socket_, buffer_, parser, asio::redirect_error(use_awaitable, error));
      if (const Bytes size = parser.get().body().size(); size > limits.small_body) share_.hold_bytes(size);
    }
    if (error || share_.is_evicted()) co_return refusal_of(error);
    request.body = std::move(parser.get().body());
    buffer_.shrink_to_fit();
    co_return std::nullopt;
  }

  static Response eviction_refusal() {
    return error_response(429, "too_fast", "too many of your requests are under way; send fewer at once",
                          kRetryAfterSeconds);
  }

  [[nodiscard]] Response refusal_of(const error_code& error) const {
    if (share_.is_evicted()) return eviction_refusal();
    if (error == message::error::header_limit || error == message::error::buffer_overflow)
      return error_response(431, "too_large",
                            "the headers are over the limit of " + format_size(shared_.limits.header));
    if (error == asio::error::operation_aborted)
      return error_response(408, "too_slow",
                            "the request stalled for " + format_duration(shared_.limits.idle) + "; send it again");
    if (error == message::error::body_limit)
      return error_response(413, "too_large", "the body is over the limit of " + format_size(body_limit_));
    const bool is_from_parser = error.category() == make_error_code(message::error::bad_target).category();
    if (error == message::error::end_of_stream || !is_from_parser) return {.status = kNoAnswer};
    return error_response(400, "invalid", "this is not a valid HTTP request: " + error.message());
  }

  awaitable<void> drain_feed(Response& response) {
    const auto woken = std::make_shared<bool>();
    response.feed->start([timer = wake_timer_, woken] {
      asio::post(timer->get_executor(), [timer, woken] {
        *woken = true;
        timer->cancel();
      });
    });
    const bool is_broadcast = response.feed->is_broadcast();
    if (!is_broadcast) share_.begin_wait();
    for (bool last = false; !last;) {
      *woken = false;
      const bool closing = must_end() || has_client_left();
      Feed::Piece piece;
      if (is_broadcast)
        piece = response.feed->next(closing);
      else
        piece = co_await on_pool([&] { return response.feed->next(closing); });
      last = piece.last || closing;
      if (piece.status) response.status = piece.status;
      if (response.streamed)
        co_await write(piece.shared ? *piece.shared : piece.bytes);
      else
        response.body += piece.bytes;
      if (last || *woken || must_end()) continue;
      error_code cancelled;
      wake_timer_->expires_after(1s);
      co_await wake_timer_->async_wait(asio::redirect_error(use_awaitable, cancelled));
    }
    share_.end_wait();
    response.feed.reset();
  }

  /// A streamed body ends with the connection.
  awaitable<void> send(Response response, KeepAlive keep_alive) {
    std::string bytes =
        fmt::format("HTTP/1.1 {} {}\r\n", response.status,
                    std::string_view{message::obsolete_reason(message::int_to_status(response.status))});
    response.headers.insert({{"connection", keep_alive == KeepAlive::Yes ? "keep-alive" : "close"},
                             {"cache-control", "no-store"},
                             {"x-content-type-options", "nosniff"}});
    if (!response.streamed)
      response.headers["content-length"] = std::to_string(response.body.size() + response.large_body.size);
    const auto add_header = [&](const std::string& name, std::string value) {
      std::erase_if(value, [](char c) { return c == '\r' || c == '\n' || c == '\0'; });
      bytes.append(name).append(": ").append(value).append("\r\n");
    };
    for (const auto& [name, value] : response.headers) add_header(name, value);
    for (const std::string& cookie : response.cookies) add_header("set-cookie", cookie);
    bytes.append("\r\n");
    if (!head_only_) bytes.append(response.body);
    std::string{}.swap(response.body);  // Unlike `clear`, this frees the memory.
    if (bytes.size() > shared_.limits.small_body) share_.hold_bytes(bytes.size());
    co_await write(bytes);
    share_.hold_bytes(0);
    if (head_only_) co_return;
    co_await write_large(response.large_body, response.sender);
    if (response.streamed) co_await drain_feed(response);
  }

  /// However large, it takes only a part of the share, so that the client's next page does not evict their download.
  awaitable<void> write_large(const LargeBody& body, const Sender& sender) {
    constexpr Bytes kPieceSize = 256 * kKiB;
    constexpr Bytes kPartsOfAShare = 4;
    const Share& share = sender.trusted ? shared_.limits.trusted_share : shared_.limits.share;
    share_.hold_bytes(std::min(body.size, share.bytes / kPartsOfAShare));
    for (Bytes start = 0; start < body.size && !share_.is_evicted(); start += kPieceSize) {
      const std::string piece = co_await on_pool([&] { return body.read(start, kPieceSize); });
      co_await write(piece);
    }
    share_.hold_bytes(0);
  }

  awaitable<void> write(std::string_view bytes) {
    while (!bytes.empty()) {
      set_deadline_in(shared_.limits.idle);
      bytes.remove_prefix(co_await socket_.async_write_some(asio::buffer(bytes.data(), bytes.size()), use_awaitable));
    }
  }

  /// Closing with unread input would reset the connection, and the client might never see why it was refused.
  awaitable<void> linger() {
    error_code error;
    socket_.shutdown(tcp::socket::shutdown_send, error);  // NOLINT(bugprone-unused-return-value): it is `error`
    between_requests_ = true;
    set_deadline_in(shared_.closing ? 100ms : 2000ms);
    share_.hold_bytes(0);
    buffer_.clear();
    while (!error && !share_.is_evicted())
      co_await socket_.async_read_some(buffer_.prepare(16 * kKiB), asio::redirect_error(use_awaitable, error));
  }

  Shared& shared_;
  tcp::socket socket_;
  asio::ip::address peer_;
  Shares::Holder share_;
  beast::flat_buffer buffer_{256 * kKiB};
  std::shared_ptr<asio::steady_timer> wake_timer_ = std::make_shared<asio::steady_timer>(socket_.get_executor());
  Clock::time_point deadline_;
  Bytes body_limit_ = 0;
  bool between_requests_ = false, head_only_ = false;
};

}  // namespace serving

using namespace serving;

namespace {

awaitable<void> serve_socket(Shared& shared, tcp::socket socket) {
  socket.set_option(tcp::no_delay{true});
  Connection connection{shared, std::move(socket)};
  co_await connection.serve();
}

awaitable<void> accept_all(Shared& shared, tcp::acceptor& acceptor) {
  asio::steady_timer pause{acceptor.get_executor()};
  while (acceptor.is_open()) {
    error_code error;
    tcp::socket socket = co_await acceptor.async_accept(asio::redirect_error(use_awaitable, error));
    if (!error) {
      asio::co_spawn(acceptor.get_executor(), serve_socket(shared, std::move(socket)), asio::detached);
    } else if (acceptor.is_open()) {
      pause.expires_after(50ms);  // Out of descriptors, most likely.
      co_await pause.async_wait(use_awaitable);
    }
  }
}

awaitable<void> watch_deadlines(Shared& shared) {
  asio::steady_timer pause{co_await asio::this_coro::executor};
  while (!shared.closing || !shared.connections.empty()) {
    pause.expires_after(200ms);
    co_await pause.async_wait(use_awaitable);
    for (Connection* connection : shared.connections) connection->check_deadline();
  }
}

tcp::acceptor listen_at(asio::io_context& io, const Address& address) try {
  return {io, tcp::resolver{io}.resolve(address.host, address.port).begin()->endpoint()};
} catch (const boost::system::system_error& error) {
  throw InputError{"cannot listen on " + address.authority + ": " + error.code().message() + "; choose another address",
                   Remedy::ChooseListenAddress};
}

}  // namespace

struct Server::State {
  State(const Address& address, Handler& handler, const ServerLimits& limits)
      : shared{.handler = handler, .limits = limits, .pool = pool},
        acceptor{listen_at(io, address)},
        endpoint{acceptor.local_endpoint()} {
    asio::co_spawn(io, accept_all(shared, acceptor), asio::detached);
    asio::co_spawn(io, watch_deadlines(shared), asio::detached);
    thread = std::thread{[this] {
      io.run();
      ended.set_value();
    }};
  }

  // In this order, connections that are left over end with `io`, while `shared` is still there.
  asio::thread_pool pool{kHandlerThreads};
  Shared shared;
  asio::io_context io{1};
  tcp::acceptor acceptor;
  tcp::endpoint endpoint;
  std::promise<void> ended;
  std::thread thread;
};

Server::Server(const Address& address, Handler& handler, const ServerLimits& limits)
    : state_{std::make_unique<State>(address, handler, limits)} {}

// NOLINTNEXTLINE(bugprone-exception-escape): if its threads cannot be stopped, the process must not go on
Server::~Server() {
  stop_accepting();
  asio::post(state_->io, [&shared = state_->shared] {
    shared.closing = true;
    for (Connection* connection : shared.connections) connection->begin_shutdown();
  });
  state_->ended.get_future().wait_for(5s);
  state_->io.stop();
  state_->thread.join();
  state_->pool.join();
}

void Server::stop_accepting() {
  asio::post(state_->io, [&acceptor = state_->acceptor] { acceptor.close(); });
}

std::string Server::url() const {
  const auto address = state_->endpoint.address();
  if (address.is_v6()) return fmt::format("http://[{}]:{}", address.to_string(), state_->endpoint.port());
  return fmt::format("http://{}:{}", address.to_string(), state_->endpoint.port());
}

}  // namespace judge::http
