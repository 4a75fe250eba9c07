#pragma once

#include <map>
#include <mutex>

#include "judge/cluster/protocol.hpp"
#include "judge/language/judgehost.hpp"
#include "judge/model/bounded_cache.hpp"
#include "judge/model/revision.hpp"

namespace judge::cluster {

/// Serves files to workers by their hash: problems' files from the judgehost, and from memory the tasks and manifests
/// of jobs that are out. Safe to use from any thread.
class FileServer {
 public:
  struct MemoryFile {
    Hash hash;
    std::string bytes;
  };
  /// The file is served for as long as a copy of this exists.
  using ServedFile = std::shared_ptr<const MemoryFile>;

  FileServer(Broker& broker, Judgehost& judgehost);

  ServedFile serve(std::string bytes);
  /// Serves the revision as JSON.
  ServedFile serve_manifest(const Revision& revision);

 private:
  /// Null if there is none.
  ServedFile find_in_memory(const Hash& content);
  std::optional<Fd> find_on_disk(const Hash& content);
  std::string answer_for(const FilePiece& piece);

  Broker& broker_;
  Judgehost& judgehost_;
  std::mutex mutex_;
  std::map<Hash, std::weak_ptr<const MemoryFile>> in_memory_;
  BoundedCache<Hash, ServedFile> manifests_;  ///< By the revision's own hash.
  Subscription requests_;
};

}  // namespace judge::cluster
