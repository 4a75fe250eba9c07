#include "judge/cli/services.hpp"

#include <condition_variable>
#include <thread>

namespace judge::cli {

Options nats_options() {
  return {{"nats", "URL", "the NATS server: nats://HOST or tls://HOST, with USER:PASSWORD@ or TOKEN@ (JUDGE_NATS)"},
          {"nats-creds", "FILE", "a NATS credentials file"},
          {"nats-ca", "FILE", "the authority that signed the server's certificate (default: the system's)"},
          {"nats-cert", "FILE", "a certificate, if the server asks for one"},
          {"nats-key", "FILE", "that certificate's key"}};
}

std::optional<cluster::BrokerOptions> broker_options(const Context& context) {
  const Arguments& arguments = context.arguments;
  const auto url = arguments.has("nats") ? arguments.value("nats") : environment("JUDGE_NATS");
  const auto file = [&](const std::string& option) {
    const auto name = arguments.value(option);
    if (name && !url) throw InputError{"--" + option + " is for a NATS server; name one with --nats"};
    if (name) open_regular(*name, kMiB);
    return name.value_or("");
  };
  cluster::BrokerOptions options{url.value_or(""),  file("nats-creds"), file("nats-ca"),
                                 file("nats-cert"), file("nats-key"),   log_of(context)};
  if (options.certificate.empty() != options.key.empty()) throw InputError{"--nats-cert and --nats-key go together"};
  return url ? std::optional{options} : std::nullopt;
}

cluster::Log log_of(const Context& context) {
  return [&context](const std::string& message) { context.err.block(format_time(now()) + " " + message); };
}

bool wait_until(const std::stop_token& stop, Millis longest) {
  std::mutex mutex;
  std::unique_lock lock{mutex};
  return std::condition_variable_any{}.wait_for(lock, stop, longest, [&] { return stop.stop_requested(); });
}

void drain_for_a_minute(const std::function<void(const std::stop_token&)>& drain) {
  const std::stop_source impatience;
  const std::jthread timer{[source = impatience](const std::stop_token& drained) mutable {
    wait_until(drained, std::chrono::minutes{1});
    source.request_stop();
  }};
  drain(impatience.get_token());
}

}  // namespace judge::cli
