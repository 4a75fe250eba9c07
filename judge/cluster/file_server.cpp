#include "judge/cluster/file_server.hpp"

#include "judge/cluster/protocol.hpp"
#include "judge/files/hash.hpp"
#include "judge/wire/json.hpp"

namespace judge::cluster {

Supply::Supply(Broker& broker, Workbench& bench)
    : broker_{broker}, bench_{bench}, requests_{broker.listen("judge.files.*.*", 4, [this](const NatsMessage& request) {
        broker_.tell(request.reply, piece_of(request.subject.at(2), std::stoull(request.subject.at(3))));
      })} {}

Supply::Offer Supply::offer(std::string bytes) {
  Hash hash = hash_of(bytes);
  const std::scoped_lock lock{mutex_};
  std::erase_if(offers_, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<const Text>& known = offers_[hash];
  Offer text = known.lock();
  if (!text) known = text = std::make_shared<const Text>(Text{std::move(hash), std::move(bytes)});
  return text;
}

Supply::Offer Supply::offer(const Revision& revision) {
  constexpr size_t kMostKept = 64;
  if (const std::scoped_lock lock{mutex_}; manifests_.contains(revision.hash)) return manifests_.at(revision.hash);
  Offer manifest = offer(to_json(revision));
  const std::scoped_lock lock{mutex_};
  if (manifests_.size() >= kMostKept) manifests_.clear();
  return manifests_[revision.hash] = std::move(manifest);
}

std::string Supply::piece_of(const Hash& content, size_t offset) {
  const size_t most = piece_size(broker_);
  const auto marked = [&](size_t whole) {
    return std::string{static_cast<char>(offset + most < whole ? Piece::More : Piece::Last)};
  };
  Offer text;
  if (const std::scoped_lock lock{mutex_}; offers_.contains(content)) text = offers_.at(content).lock();
  if (text) return marked(text->bytes.size()) + text->bytes.substr(offset, most);

  std::optional<Fd> file;
  try {
    if (content.size() == 64 && content.find_first_not_of("0123456789abcdef") == std::string::npos)
      file = bench_.open(content);
  } catch (const std::runtime_error& error) {
    if (is_disk_full(error)) throw;  // Without an answer, the worker asks again.
  }
  if (!file) return {static_cast<char>(Piece::Unknown)};
  std::string bytes(most, '\0');
  bytes.resize(static_cast<size_t>(
      sandbox::check(::pread(file->get(), bytes.data(), most, static_cast<off_t>(offset)), "cannot read", content)));
  return marked(size_of(*file)) + bytes;
}

}  // namespace judge::cluster
