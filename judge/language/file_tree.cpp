#include "judge/language/file_tree.hpp"

#include <fcntl.h>

#include "judge/model/unicode.hpp"

namespace judge {

bool FileTree::add(const StoredFile& file) {
  for (Path above = file.name; above.has_relative_path(); above = above.parent_path())
    if (contents_.contains(above)) return false;
  const auto next = contents_.lower_bound(file.name + "/");
  if (next != contents_.end() && next->first.starts_with(file.name + "/")) return false;
  contents_[file.name] = file.content;
  return true;
}

void FileTree::add(const std::vector<StoredFile>& files, const std::string& folder) {
  for (const StoredFile& file : files) add({.name = folder + file.name, .content = file.content});
}

std::vector<StoredFile> FileTree::files() const {
  std::vector<StoredFile> all;
  all.reserve(contents_.size());
  for (const auto& [name, content] : contents_) all.push_back({.name = name, .content = content});
  return all;
}

Files read_stored(Judgehost& judgehost, const std::vector<StoredFile>& files) {
  Files read;
  read.reserve(files.size());
  for (const StoredFile& file : files) read.push_back({file.name, read_all(judgehost.open(file.content))});
  return read;
}

std::vector<StoredFile> store_files(Judgehost& judgehost, const Files& files) {
  std::vector<StoredFile> stored;
  stored.reserve(files.size());
  for (const File& file : files) stored.push_back({.name = file.name, .content = judgehost.cache().put(file.bytes)});
  return stored;
}

sandbox::Folder folder_with(Judgehost& judgehost, const std::vector<StoredFile>& fixed,
                            const std::vector<StoredFile>& writable) {
  sandbox::Folder folder = judgehost.sandbox().folder();
  FileTree placed;
  for (const StoredFile& file : fixed)
    if (placed.add(file)) folder.share(judgehost.open(file.content), file.name);
  for (const StoredFile& file : writable)
    if (placed.add(file)) sandbox::copy_all(judgehost.open(file.content), folder.create_writable(file.name));
  return folder;
}

std::optional<Fd> open_left_file(const Path& file) {
  std::error_code missing;
  if (!fs::is_regular_file(file, missing)) return {};
  if (::access(file.c_str(), R_OK) != 0) fs::permissions(file, fs::perms::owner_read, fs::perm_options::add);
  return Fd::open(file, O_RDONLY | O_NOFOLLOW);
}

std::vector<StoredFile> store_left_files(Judgehost& judgehost, const Path& folder,
                                         const std::function<bool(const std::string&)>& wanted) {
  std::vector<StoredFile> stored;
  for (const auto& entry : fs::recursive_directory_iterator{folder, fs::directory_options::skip_permission_denied}) {
    const std::string name = entry.path().lexically_relative(folder);
    if (valid_utf8(name) != name || !wanted(name)) continue;
    if (const auto file = open_left_file(entry.path()))
      stored.push_back({.name = name, .content = judgehost.cache().put(*file)});
  }
  return stored;
}

}  // namespace judge
