#include "judge/cluster/file_server.hpp"

#include "judge/files/hash.hpp"
#include "judge/wire/json.hpp"

namespace judge::cluster {
namespace {

bool is_well_formed_hash(std::string_view text) {
  constexpr size_t kDigits = 64;
  return text.size() == kDigits && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace

FileServer::FileServer(Broker& broker, Judgehost& judgehost) : broker_{broker}, judgehost_{judgehost} {
  constexpr size_t kThreads = 4;
  requests_ = broker.subscribe(kFileSubjects, kThreads, [this](const NatsMessage& request) {
    broker_.publish(request.reply, answer_for(file_piece_in(request)));
  });
}

FileServer::ServedFile FileServer::serve(std::string bytes) {
  const Hash hash = hash_of(bytes);
  const std::scoped_lock lock{mutex_};
  std::erase_if(in_memory_, [](const auto& entry) { return entry.second.expired(); });
  if (ServedFile known = in_memory_[hash].lock()) return known;
  auto file = std::make_shared<const MemoryFile>(MemoryFile{.hash = hash, .bytes = std::move(bytes)});
  in_memory_[hash] = file;
  return file;
}

FileServer::ServedFile FileServer::serve_manifest(const Revision& revision) {
  return manifests_.get(revision.hash, [&] { return serve(to_json(revision)); });
}

FileServer::ServedFile FileServer::find_in_memory(const Hash& content) {
  const std::scoped_lock lock{mutex_};
  const auto found = in_memory_.find(content);
  return found == in_memory_.end() ? nullptr : found->second.lock();
}

std::optional<Fd> FileServer::find_on_disk(const Hash& content) {
  if (!is_well_formed_hash(content)) return std::nullopt;
  try {
    return judgehost_.open(content);
  } catch (const std::runtime_error& error) {
    if (is_disk_full(error)) throw;  // Without an answer, the worker asks again.
    return std::nullopt;
  }
}

std::string FileServer::answer_for(const FilePiece& piece) {
  const size_t length = piece_size(broker_);
  const auto status_for = [&](size_t file_size) {
    return piece.offset + length < file_size ? PieceStatus::More : PieceStatus::Last;
  };
  if (const ServedFile file = find_in_memory(piece.content))
    return answer_with(status_for(file->bytes.size()), std::string_view{file->bytes}.substr(piece.offset, length));

  const std::optional<Fd> file = find_on_disk(piece.content);
  if (!file) return answer_with(PieceStatus::Unknown);
  std::string bytes(length, '\0');
  const ssize_t bytes_read = ::pread(file->get(), bytes.data(), length, static_cast<off_t>(piece.offset));
  sandbox::check(bytes_read, "cannot read", piece.content);
  bytes.resize(static_cast<size_t>(bytes_read));
  return answer_with(status_for(size_of(*file)), bytes);
}

}  // namespace judge::cluster
