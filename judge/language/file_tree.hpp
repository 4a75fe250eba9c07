// Files on their way into a guest's folder, and out of it.
#pragma once

#include "judge/language/judgehost.hpp"
#include "judge/model/revision.hpp"

namespace judge {

/// Files that fit into one folder together. Of two whose names clash, the first stays.
class FileTree {
 public:
  FileTree() = default;
  explicit FileTree(const std::vector<StoredFile>& files) { add(files); }

  /// Returns whether it had room.
  bool add(const StoredFile& file);
  void add(const std::vector<StoredFile>& files, const std::string& folder = "");

  /// In the order of their names.
  [[nodiscard]] std::vector<StoredFile> files() const;

 private:
  std::map<std::string, Hash> contents_;
};

Files read_stored(Judgehost& judgehost, const std::vector<StoredFile>& files);

/// Puts them into the cache.
std::vector<StoredFile> store_files(Judgehost& judgehost, const Files& files);

/// A guest may read and run the `fixed` files, and change the `writable` ones.
sandbox::Folder folder_with(Judgehost& judgehost, const std::vector<StoredFile>& fixed,
                            const std::vector<StoredFile>& writable = {});

/// Opens a file that a guest has left, whatever mode it gave that. Empty unless it is there.
std::optional<Fd> open_left_file(const Path& file);

/// Puts into the cache those that a guest has left and that are `wanted`, by their names.
std::vector<StoredFile> store_left_files(Judgehost& judgehost, const Path& folder,
                                         const std::function<bool(const std::string&)>& wanted);

}  // namespace judge
