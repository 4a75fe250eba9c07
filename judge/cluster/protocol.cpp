#include "judge/cluster/protocol.hpp"

#include <fmt/format.h>

#include "judge/files/hash.hpp"
#include "judge/wire/json.hpp"
#include "sandbox/sandbox.hpp"

namespace judge::cluster {

std::optional<DaemonInfo> find_daemon(const Broker& broker) {
  const auto answer = broker.ask("judge.daemon", "", std::chrono::seconds{1});
  if (!answer || answer->data.empty()) return {};
  return answer->data.starts_with('{') ? from_json<DaemonInfo>(answer->data) : DaemonInfo{};
}

bool download(const AskForPiece& ask, const Hash& content, const std::function<void(std::string_view)>& on_piece) {
  for (size_t offset = 0;;) {
    const auto answer = ask(fmt::format("judge.files.{}.{}", content, offset));
    if (!answer) throw sandbox::Cancelled{};
    const auto piece = static_cast<Piece>(answer->front());
    if (piece == Piece::Unknown) return false;
    on_piece(std::string_view{*answer}.substr(1));
    offset += answer->size() - 1;
    if (piece == Piece::Last) return true;
  }
}

std::optional<std::string> download_text(const AskForPiece& ask, const Hash& content) {
  std::string text;
  if (!download(ask, content, [&](std::string_view piece) { text += piece; })) return {};
  if (hash_of(text) != content) throw std::runtime_error{"what came for " + content + " is damaged"};
  return text;
}

std::optional<std::string> ask_once(const Broker& broker, const std::string& subject, std::string_view data) {
  auto answer = broker.ask(subject, data, std::chrono::seconds{5});
  if (!answer || answer->data.empty()) return {};
  return std::move(answer->data);
}

int64_t deliveries_of(const NatsMessage& pulled) {
  // $JS.ACK.[domain.account.]stream.consumer.deliveries.sequence...
  const Strings parts = split(pulled.reply, '.');
  return parse_integer(parts.at(parts.size() > 9 ? 6 : 4)).value_or(1);
}

}  // namespace judge::cluster
