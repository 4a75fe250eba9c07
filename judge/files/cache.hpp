#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "judge/files/io.hpp"
#include "judge/model/message.hpp"

namespace judge {

/// Files named by their content, and notes of which file a piece of work gave. Anything here can be made again, so
/// the folder or any part of it may be removed at any time. Threads and processes can share one, and take no locks: a
/// file gets its name only when it is whole, and is checked against its hash before its first use and after a change,
/// so neither a kill nor a power cut leaves a wrong one.
class Cache {
 public:
  /// Past `limit`, the files that have been unused for longest go.
  Cache(Path folder, Bytes limit);

  Hash put(std::string_view bytes);
  Hash put(const Fd& file);
  /// The file is read-only, and anyone who is given it may read and run it.
  std::optional<Fd> open(const Hash& content);

  /// The file that was noted under `key`, if it is still here.
  std::optional<Hash> recall(const Hash& key);
  void note(const Hash& key, const Hash& content);
  /// Recalls, or else makes and notes.
  Hash remember(const Hash& key, const std::function<Hash()>& make);

  /// For a file so large that checking it would cost what it saves. It is on the disk before it gets its name, which
  /// is the key, so it needs no check.
  void put_large(const Hash& key, const Fd& file);
  std::optional<Fd> open_large(const Hash& key);

  /// Brings it within its limit, which also covers the problems that are unpacked in its `packages/`. `put` calls this
  /// now and then.
  void trim();

  /// Why nothing can be put in, if that is so. A folder that has been deleted is no trouble: it is made again.
  [[nodiscard]] std::optional<Message> trouble() const;

  [[nodiscard]] const Path& folder() const { return folder_; }

 private:
  /// Changes when a file is replaced or written to.
  struct Version {
    ino_t inode;
    int64_t size, seconds, nanoseconds;

    bool operator==(const Version&) const = default;
  };

  static Version version_of(const Fd& file);
  void add(const Hash& name, const std::function<void(const Fd&)>& write);
  bool is_intact(const Hash& content, const Fd& file);

  Path folder_;
  Bytes limit_;
  std::mutex mutex_;
  std::map<Hash, Version> checked_;  ///< The files that have matched their hashes, as they were then.
};

}  // namespace judge
