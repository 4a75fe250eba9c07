// libcurl makes each exchange. Redirects are followed here, because whether a proxy is used and whether the key is sent
// are decided anew for each address.
#include "judge/http/transport/client.hpp"

#include <arpa/inet.h>
#include <curl/curl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <exception>

#include "judge/model/errors.hpp"

namespace judge::http {
namespace {

constexpr std::chrono::seconds kConnectTimeout{15};  // And as long again for TLS.
constexpr std::chrono::seconds kIdleTimeout{330};    // Longer than any `wait`.
constexpr Bytes kLargestResponse = 2 * kGiB;
constexpr int kMostRedirects = 5;

void check_curl(CURLcode result) {
  if (result != CURLE_OK) throw std::runtime_error{std::string{"cannot set up libcurl: "} + curl_easy_strerror(result)};
}

/// As libcurl reads a URL, so that it cannot connect to one place while we decide about another.
struct Origin {
  std::string scheme, host, port;

  static Origin of(const std::string& url) {
    const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed{curl_url(), curl_url_cleanup};
    if (curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), CURLU_NON_SUPPORT_SCHEME) != CURLUE_OK)
      throw Unreachable{"cannot reach " + url + ": it is not a valid address"};
    const auto part = [&](CURLUPart which) {
      char* text = nullptr;
      curl_url_get(parsed.get(), which, &text, CURLU_DEFAULT_PORT);
      const std::unique_ptr<char, decltype(&curl_free)> owner{text, curl_free};
      return text ? lower(text) : std::string{};
    };
    return {.scheme = part(CURLUPART_SCHEME), .host = part(CURLUPART_HOST), .port = part(CURLUPART_PORT)};
  }

  bool operator==(const Origin&) const = default;
  [[nodiscard]] std::string authority() const { return host + ":" + port; }
  [[nodiscard]] std::string url() const { return scheme + "://" + authority(); }
  [[nodiscard]] bool is_secure() const { return scheme == "https"; }

  /// With the wildcard addresses, which a daemon may print as its own and which also lead to this machine.
  [[nodiscard]] bool is_loopback() const {
    if (host == "localhost" || host.ends_with(".localhost") || host == "[::1]") return true;
    if (host == "0.0.0.0" || host == "[::]") return true;
    in_addr ipv4{};
    return host.starts_with("127.") && ::inet_pton(AF_INET, host.c_str(), &ipv4) == 1;
  }
};

/// One request and its response, on a handle that keeps the connection afterwards.
class Exchange {
 public:
  Exchange(CURL* handle, const std::string& url, const Request& request, const Fields& headers,
           const Client::OnPiece& on_piece)
      : handle_{handle}, origin_{Origin::of(url)}, on_piece_{on_piece} {
    curl_easy_reset(handle_);
    set_connection(url);
    set_certificates();
    set_method_and_body(request);
    set_headers(headers);
    set_callbacks();
  }
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;
  ~Exchange() { curl_easy_reset(handle_); }  // The handle points into this object.

  void keep_within(const Bounds& bounds) {
    largest_response_ = bounds.size;
    stop_ = bounds.stop;
    set(CURLOPT_TIMEOUT_MS, static_cast<long>(bounds.time.count()));
  }

  Response perform() {
    const CURLcode result = curl_easy_perform(handle_);
    if (exception_) std::rethrow_exception(exception_);
    // A body of no stated length ends with the connection, however rudely that is closed.
    const bool is_complete = result == CURLE_OK || (result == CURLE_RECV_ERROR && ends_with_connection());
    if (!is_complete) throw_failure(result);
    return std::move(response_);
  }

  /// After `perform`. Absolute, or empty if the response is no redirect.
  [[nodiscard]] std::string redirect_url() const {
    const char* url = nullptr;
    curl_easy_getinfo(handle_, CURLINFO_REDIRECT_URL, &url);
    return url ? url : "";
  }

 private:
  using HeaderList = std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>;

  void set(CURLoption option, auto value) { check_curl(curl_easy_setopt(handle_, option, value)); }

  [[nodiscard]] long number(CURLINFO which) const {
    long value = 0;
    curl_easy_getinfo(handle_, which, &value);
    return value;
  }

  void set_connection(const std::string& url) {
    set(CURLOPT_URL, url.c_str());
    set(CURLOPT_PATH_AS_IS, 1L);  // A name may be `..`.
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_HTTP_VERSION, long{CURL_HTTP_VERSION_1_1});
    set(CURLOPT_NOSIGNAL, 1L);  // Other threads are running.
    const std::chrono::seconds timeout = origin_.is_secure() ? 2 * kConnectTimeout : kConnectTimeout;
    set(CURLOPT_CONNECTTIMEOUT, static_cast<long>(timeout.count()));
    set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    if (origin_.is_loopback()) set(CURLOPT_PROXY, "");
  }

  /// Unlike OpenSSL and the curl command, libcurl does not read these variables.
  void set_certificates() {
    if (const char* file = std::getenv("SSL_CERT_FILE"); file && ::access(file, R_OK) == 0) set(CURLOPT_CAINFO, file);
    if (const char* folder = std::getenv("SSL_CERT_DIR"); folder && *folder) set(CURLOPT_CAPATH, folder);
  }

  void set_method_and_body(const Request& request) {
    set(CURLOPT_CUSTOMREQUEST, request.method.c_str());
    if (request.method == "HEAD") {
      set(CURLOPT_NOBODY, 1L);
    } else if (request.method != "GET" || !request.body.empty()) {
      set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body.size()));
      set(CURLOPT_POSTFIELDS, request.body.data());
    }
  }

  /// To libcurl, `name:` means to leave out a header of its own, and `name;` to send an empty one.
  void set_headers(const Fields& headers) {
    for (const std::string name : {"accept", "content-type", "expect"})
      if (!headers.contains(name)) add_header(name + ":");
    for (const auto& [name, value] : headers) {
      if (value.find_first_of("\r\n") != std::string::npos) throw InputError{"the " + name + " must be one line"};
      add_header(value.empty() ? name + ";" : fmt::format("{}: {}", name, value));
    }
    set(CURLOPT_HTTPHEADER, header_list_.get());
  }

  void add_header(const std::string& line) {
    curl_slist* first = curl_slist_append(header_list_.get(), line.c_str());
    if (!first) throw std::bad_alloc{};
    if (!header_list_) header_list_.reset(first);
  }

  void set_callbacks() {
    set(CURLOPT_ERRORBUFFER, error_text_.data());
    set(CURLOPT_HEADERFUNCTION, &receive<&Exchange::take_head_line>);
    set(CURLOPT_HEADERDATA, this);
    set(CURLOPT_WRITEFUNCTION, &receive<&Exchange::take_body>);
    set(CURLOPT_WRITEDATA, this);
    set(CURLOPT_XFERINFOFUNCTION, &abort_if_idle);
    set(CURLOPT_XFERINFODATA, this);
    set(CURLOPT_NOPROGRESS, 0L);
  }

  /// An exception cannot pass through libcurl, so it ends the transfer and is kept for `perform`.
  template <void (Exchange::*take)(std::string_view)>
  static size_t receive(const char* bytes, size_t size, size_t count, void* self) noexcept {
    Exchange& exchange = *static_cast<Exchange*>(self);
    try {
      (exchange.*take)({bytes, size * count});
      exchange.last_activity_ = std::chrono::steady_clock::now();
      return size * count;
    } catch (...) {
      exchange.exception_ = std::current_exception();
      return CURL_WRITEFUNC_ERROR;
    }
  }

  /// libcurl's own limit is on the average speed, which a stream of rare events would fall below.
  static int abort_if_idle(void* self, curl_off_t, curl_off_t, curl_off_t, curl_off_t sent) noexcept {
    Exchange& exchange = *static_cast<Exchange*>(self);
    const auto moment = std::chrono::steady_clock::now();
    if (sent != exchange.sent_) {
      exchange.sent_ = sent;
      exchange.last_activity_ = moment;
    }
    return exchange.stop_.stop_requested() || moment - exchange.last_activity_ > kIdleTimeout;
  }

  void count_received(std::string_view bytes) {
    received_ += bytes.size();
    if (received_ > largest_response_) throw unreachable("the answer is over " + format_size(largest_response_));
  }

  void take_head_line(std::string_view line) {
    count_received(line);
    if (line.starts_with("HTTP/")) {
      response_.headers.clear();  // Those of an interim response.
      const size_t after_status = line.find(' ', line.find(' ') + 1);
      response_.reason = after_status == std::string_view::npos ? "" : trim(line.substr(after_status));
    } else if (const size_t colon = line.find(':'); colon != std::string_view::npos) {
      std::string& value = response_.headers[lower(line.substr(0, colon))];
      value.append(value.empty() ? "" : ", ").append(trim(line.substr(colon + 1)));
    } else if (trim(line).empty()) {
      response_.status = static_cast<unsigned>(number(CURLINFO_RESPONSE_CODE));
      if (is_streamed()) on_piece_({});
    }
  }

  void take_body(std::string_view piece) {
    if (is_streamed()) {
      on_piece_(piece);
      return;
    }
    count_received(piece);
    response_.body += piece;
  }

  [[nodiscard]] bool is_streamed() const { return on_piece_ && response_.status == 200; }

  [[nodiscard]] bool ends_with_connection() const {
    const bool has_head = response_.status >= 200;
    return has_head && !response_.headers.contains("content-length") &&
           !response_.headers.contains("transfer-encoding");
  }

  [[nodiscard]] Unreachable unreachable(const std::string& reason) const {
    return Unreachable{"cannot reach " + origin_.authority() + ": " + reason};
  }

  /// libcurl has one code for a bad chain and for a wrong name. Only with the former does OpenSSL name a fault.
  [[nodiscard]] bool has_bad_chain() const {
    constexpr long kUnspecifiedFault = 1;
    return number(CURLINFO_SSL_VERIFYRESULT) > kUnspecifiedFault ||
           number(CURLINFO_PROXY_SSL_VERIFYRESULT) > kUnspecifiedFault;
  }

  [[noreturn]] void throw_failure(CURLcode result) const {
    if (stop_.stop_requested()) throw unreachable("the judge is stopping");
    if (result == CURLE_ABORTED_BY_CALLBACK) throw unreachable("it was silent for " + format_duration(kIdleTimeout));
    std::string reason = error_text_.data();
    if (reason.empty()) reason = curl_easy_strerror(result);
    if (result != CURLE_PEER_FAILED_VERIFICATION && result != CURLE_SSL_CACERT_BADFILE) throw unreachable(reason);
    if (result == CURLE_PEER_FAILED_VERIFICATION && !has_bad_chain()) reason = "hostname mismatch";
    throw InputError{"the certificate of " + origin_.host + " is not trusted: " + reason +
                     "; if it is your own, name it in SSL_CERT_FILE"};
  }

  CURL* handle_;
  Origin origin_;
  const Client::OnPiece& on_piece_;
  HeaderList header_list_{nullptr, curl_slist_free_all};
  std::array<char, CURL_ERROR_SIZE> error_text_{};
  Bytes largest_response_ = kLargestResponse;
  std::stop_token stop_;

  Bytes received_ = 0;
  Response response_{.status = 0};
  std::exception_ptr exception_;
  curl_off_t sent_ = 0;
  std::chrono::steady_clock::time_point last_activity_ = std::chrono::steady_clock::now();
};

void check_redirect(const Origin& from, const Origin& to) {
  if (to.is_secure() || (to.scheme == "http" && !from.is_secure())) return;
  throw std::runtime_error{
      fmt::format("{} redirects to {}, which is not safe to follow; check the address", from.url(), to.scheme)};
}

using Handle = std::unique_ptr<CURL, decltype(&curl_easy_cleanup)>;

Handle new_handle() {
  static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
  check_curl(initialised);
  Handle handle{curl_easy_init(), curl_easy_cleanup};
  if (!handle) check_curl(CURLE_FAILED_INIT);
  return handle;
}

}  // namespace

struct Client::Session {
  Handle handle = new_handle();
};

Client::Client(Address address, Redirects redirects)
    : address_{std::move(address)}, redirects_{redirects}, session_{std::make_unique<Session>()} {}

Client::~Client() = default;

Response Client::send(const Request& request, const OnPiece& on_piece) {
  Strings path = address_.path;
  append(path, request.path);
  std::string url = (address_.secure ? "https://" : "http://") + address_.authority + target_of(path, request.query);
  Fields headers = request.headers;

  for (int followed = 0; followed <= kMostRedirects; ++followed) {
    Exchange exchange{session_->handle.get(), url, request, headers, on_piece};
    Response response = exchange.perform();
    const bool key_was_withheld = request.headers.contains("authorization") && !headers.contains("authorization");
    if (key_was_withheld && response.status == 401)
      throw std::runtime_error{
          fmt::format("{} redirects to {}, where your key is not sent; if you trust that address, use it",
                      address_.authority, Origin::of(url).url())};
    const std::string next = exchange.redirect_url();
    if (redirects_ == Redirects::Return || next.empty()) return response;

    const Origin from = Origin::of(url);
    const Origin to = Origin::of(next);
    check_redirect(from, to);
    if (to != from)
      for (const char* name : {"authorization", "cookie"}) headers.erase(name);
    url = next;
  }
  throw std::runtime_error{
      fmt::format("{} redirects more than {} times; check the address", address_.authority, kMostRedirects)};
}

Response send_within(const Bounds& bounds, const std::string& url, const Request& request) {
  thread_local const Handle handle = new_handle();  // It keeps its connections.
  const Client::OnPiece not_streamed;
  Exchange exchange{handle.get(), url, request, request.headers, not_streamed};
  exchange.keep_within(bounds);
  return exchange.perform();
}

}  // namespace judge::http
