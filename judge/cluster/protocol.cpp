#include "judge/cluster/protocol.hpp"

#include <fmt/format.h>

#include "judge/files/hash.hpp"
#include "judge/wire/json.hpp"
#include "sandbox/sandbox.hpp"

namespace judge::cluster {
namespace {

/// What follows `judge.KIND` in the subject, counted from 0.
const std::string& subject_value(const NatsMessage& message, size_t index) {
  constexpr size_t kPrefixTokens = 2;
  return message.subject.at(kPrefixTokens + index);
}

}  // namespace

std::string job_subject(const std::string& queue) { return "judge.jobs." + queue; }

std::string progress_subject(const std::string& lease) { return "judge.progress." + lease; }

std::string lease_in_progress(const NatsMessage& message) { return subject_value(message, 0); }

std::string file_subject(const FilePiece& piece) {
  return fmt::format("judge.files.{}.{}", piece.content, piece.offset);
}

FilePiece file_piece_in(const NatsMessage& message) {
  return {.content = subject_value(message, 0), .offset = std::stoull(subject_value(message, 1))};
}

std::string outcome_subject(const OutcomePiece& piece) {
  return fmt::format("judge.outcomes.{}.{}.{}.{}", piece.lease, piece.run, piece.offset, piece.total_size);
}

OutcomePiece outcome_piece_in(const NatsMessage& message) {
  return {.lease = subject_value(message, 0),
          .run = subject_value(message, 1),
          .offset = std::stoull(subject_value(message, 2)),
          .total_size = std::stoull(subject_value(message, 3))};
}

std::optional<DaemonInfo> find_daemon(const Broker& broker) {
  const auto answer = broker.request(kDaemonSubject, "", std::chrono::seconds{1});
  if (!answer || answer->data.empty()) return {};
  const bool is_json = answer->data.starts_with('{');
  return is_json ? from_json<DaemonInfo>(answer->data) : DaemonInfo{};
}

bool download(const RequestPiece& request, const Hash& content, const std::function<void(std::string_view)>& on_piece) {
  size_t offset = 0;
  while (true) {
    const auto answer = request(file_subject({.content = content, .offset = offset}));
    if (!answer) throw sandbox::Cancelled{};
    const PieceStatus status = status_in(*answer);
    if (status == PieceStatus::Unknown) return false;
    const std::string_view bytes = std::string_view{*answer}.substr(sizeof status);
    on_piece(bytes);
    if (status == PieceStatus::Last) return true;
    offset += bytes.size();
  }
}

std::optional<std::string> download_text(const RequestPiece& request, const Hash& content) {
  std::string text;
  const bool found = download(request, content, [&](std::string_view piece) { text += piece; });
  if (!found) return {};
  if (hash_of(text) != content) throw std::runtime_error{"what came for " + content + " is damaged"};
  return text;
}

std::optional<std::string> request_from_daemon(const Broker& broker, const std::string& subject,
                                               std::string_view data) {
  auto answer = broker.request(subject, data, std::chrono::seconds{5});
  if (!answer || answer->data.empty()) return {};
  return std::move(answer->data);
}

int64_t deliveries_of(const NatsMessage& pulled) {
  // The reply subject has one of two forms:
  //   $JS.ACK.STREAM.CONSUMER.DELIVERIES and four more tokens
  //   $JS.ACK.DOMAIN.ACCOUNT.STREAM.CONSUMER.DELIVERIES and at least four more
  constexpr size_t kTokensInShortForm = 9;
  constexpr size_t kIndexInShortForm = 4;
  constexpr size_t kIndexInLongForm = 6;
  const Strings tokens = split(pulled.reply, '.');
  const size_t index = tokens.size() > kTokensInShortForm ? kIndexInLongForm : kIndexInShortForm;
  return parse_integer(tokens.at(index)).value_or(1);
}

}  // namespace judge::cluster
