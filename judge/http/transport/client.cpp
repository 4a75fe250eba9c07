#include "judge/http/transport/client.hpp"

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>

#include "judge/model/errors.hpp"

namespace judge::http {

class Client::Link {
 public:
  explicit Link(const Address& address) {
    namespace ssl = boost::asio::ssl;
    const auto endpoints = boost::asio::ip::tcp::resolver{io_}.resolve(address.host, address.port);
    await(std::chrono::seconds{15}, [&](auto done) { plain_.async_connect(endpoints, done); });
    plain_.socket().set_option(boost::asio::ip::tcp::no_delay{true});
    if (!address.secure) return;

    ssl::context context{ssl::context::tls_client};
    context.set_default_verify_paths();
    context.set_verify_mode(ssl::verify_peer);
    SSL* session = secure_.emplace(plain_, context).native_handle();
    SSL_set1_host(session, address.host.c_str());
    SSL_set_tlsext_host_name(session, address.host.c_str());
    try {
      await(std::chrono::seconds{15}, [&](auto done) { secure_->async_handshake(ssl::stream_base::client, done); });
    } catch (const boost::system::system_error&) {
      if (const long result = SSL_get_verify_result(session); result != X509_V_OK)
        throw InputError{"the certificate of " + address.host + " is not trusted: " +
                         X509_verify_cert_error_string(result) + "; if it is your own, name it in SSL_CERT_FILE"};
      throw;
    }
  }

  void write(std::string_view bytes) {
    while (!bytes.empty()) {
      const auto piece = boost::asio::buffer(bytes.data(), bytes.size());
      bytes.remove_prefix(await(kPatience, [&](auto done) {
        secure_ ? secure_->async_write_some(piece, done) : plain_.async_write_some(piece, done);
      }));
    }
  }

  Response read(const std::function<void(std::string_view)>& on_piece) {
    namespace message = boost::beast::http;
    message::response_parser<message::string_body> parser;
    parser.body_limit(2 * kGiB);
    parser.eager(true);
    std::string& body = parser.get().body();
    while (!parser.is_done()) {
      feed(parser);
      if (on_piece && parser.is_header_done() && parser.get().result_int() == 200) on_piece(std::exchange(body, {}));
    }
    Response response{.status = parser.get().result_int(), .body = std::move(body)};
    for (const auto& field : parser.get()) response.headers[lower(field.name_string())] = field.value();
    reusable = parser.keep_alive();
    return response;
  }

  bool reusable = false;

 private:
  static constexpr std::chrono::seconds kPatience{330};  // Longer than any `wait`.

  /// Asio has time limits only for asynchronous operations. Returns the bytes moved.
  size_t await(Millis limit, auto start) {
    boost::system::error_code error;
    size_t moved = 0;
    plain_.expires_after(limit);
    start([&](boost::system::error_code result, const auto&... more) {
      error = result;
      if constexpr ((std::is_same_v<decltype(more), const size_t&> && ...)) ((moved = more), ...);
    });
    io_.restart();
    io_.run();
    if (error) throw boost::system::system_error{error};
    return moved;
  }

  void feed(boost::beast::http::basic_parser<false>& parser) {
    boost::system::error_code error;
    try {
      const auto room = buffer_.prepare(64 * kKiB);
      buffer_.commit(await(kPatience, [&](auto done) {
        secure_ ? secure_->async_read_some(room, done) : plain_.async_read_some(room, done);
      }));
      buffer_.consume(parser.put(buffer_.data(), error));
    } catch (const boost::system::system_error&) {
      if (!parser.is_header_done() || !parser.need_eof()) throw;
      parser.put_eof(error);
    }
    if (error && error != boost::beast::http::error::need_more) throw boost::system::system_error{error};
  }

  boost::asio::io_context io_{1};
  boost::beast::tcp_stream plain_{io_};
  std::optional<boost::asio::ssl::stream<boost::beast::tcp_stream&>> secure_;
  boost::beast::flat_buffer buffer_;
};

Client::Client(Address address) : address_{std::move(address)} {}
Client::~Client() = default;

Response Client::send(const Request& request, const std::function<void(std::string_view)>& on_piece) try {
  Strings path = address_.path;
  append(path, request.path);
  std::string bytes = request.method + " " + target_of(path, request.query) +
                      " HTTP/1.1\r\nhost: " + address_.authority +
                      "\r\ncontent-length: " + std::to_string(request.body.size()) + "\r\n";
  for (const auto& [name, value] : request.headers) {
    if (value.find_first_of("\r\n") != std::string::npos) throw InputError{"the " + name + " must be one line"};
    bytes.append(name).append(": ").append(value).append("\r\n");
  }
  if (!link_ || !link_->reusable) link_ = std::make_unique<Link>(address_);
  link_->reusable = false;
  link_->write(bytes.append("\r\n").append(request.body));
  return link_->read(on_piece);
} catch (const boost::system::system_error& error) {
  throw Unreachable{"cannot reach " + address_.authority + ": " + error.code().message()};
}

}  // namespace judge::http
