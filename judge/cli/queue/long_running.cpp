#include "judge/cli/queue/long_running.hpp"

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
  const cluster::SecurityFiles files{.credentials = file("nats-creds"),
                                     .authority = file("nats-ca"),
                                     .certificate = file("nats-cert"),
                                     .key = file("nats-key")};
  if (files.certificate.empty() != files.key.empty()) throw InputError{"--nats-cert and --nats-key go together"};
  if (!url) return {};
  return cluster::BrokerOptions{.url = *url, .files = files, .log = log_of(context)};
}

// The shell cuts an address into several words if its password has a space and no quotes.
std::string without_credentials(std::string message, const Strings& words) {
  const auto starts_address = [](const std::string& word) {
    return word == "--nats" || word.starts_with("--nats=") || has(lower(word), "nats://") || has(lower(word), "tls://");
  };
  const auto has_at = [](const std::string& word) { return has(word, "@"); };
  const auto first = std::ranges::find_if(words, starts_address);
  for (auto word = first; std::any_of(word, words.end(), has_at); ++word) {
    message = replace_all(std::move(message), "`" + *word + "`", "a part of the NATS address");
    if (word != first)
      message = replace_all(std::move(message), "option " + word->substr(0, word->find('=')) + ";",
                            "option in the NATS address;");
    if (const std::string value = word->starts_with("--") ? word->substr(word->find('=') + 1) : *word;
        has(value, "://") && has_at(value))
      message = replace_all(std::move(message), value, "the NATS address");
  }
  return message;
}

Log log_of(const Context& context) {
  return [&context](const Message& message) { context.err.block(format_time(now()) + " " + with_remedy(message)); };
}

void drain_for_a_minute(const std::function<void(const std::stop_token&)>& drain) {
  const std::stop_source give_up;
  const std::jthread timer{[source = give_up](const std::stop_token& drained) mutable {
    sleep_unless_stopped(drained, std::chrono::minutes{1});
    source.request_stop();
  }};
  drain(give_up.get_token());
}

}  // namespace judge::cli
