#include "judge/files/cache.hpp"

#include <sys/stat.h>

#include <ctime>

#include "judge/files/hash.hpp"

namespace judge {
namespace {

// Files that were used this recently are never trimmed: work in progress may be about to open them.
constexpr time_t kRecentSeconds = 120;
// An unpacked problem is read for as long as it is being prepared or verified.
constexpr time_t kPreparingSeconds = 3600;

struct stat status_of(const Fd& file) {
  struct stat status{};
  sandbox::check(::fstat(file.get(), &status), "cannot examine a cached file");
  return status;
}

/// Only its owner may enter it, since cached files hold answers.
void make_private_folder(const Path& folder) {
  if (fs::create_directories(folder)) fs::permissions(folder, fs::perms::owner_all);
}

Fd open_cached(const Path& file) { return Fd{::open(file.c_str(), O_RDONLY | O_CLOEXEC)}; }

/// A file's modification time stands for its last use. It is set only as often as `trim` needs it to be.
void mark_as_used(const Fd& file) {
  if (status_of(file).st_mtime + kRecentSeconds / 2 < std::time(nullptr)) ::futimens(file.get(), nullptr);
}

/// A file that is being written, and is not in the cache yet.
struct CacheDraft {
  Fd file;
  Path name;  ///< Empty where the file system allows a file without a name, which a kill does not leave behind.
};

CacheDraft open_draft(const Path& folder) {
  Fd nameless{::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600)};
  if (nameless) return {.file = std::move(nameless)};
  const Path name = folder / ("draft-" + random_hex(8));
  return {.file = Fd::open(name, O_CREAT | O_EXCL | O_WRONLY, 0600), .name = name};
}

/// Returns what the system call does.
int name_draft(const CacheDraft& draft, const Path& target) {
  if (!draft.name.empty()) return ::rename(draft.name.c_str(), target.c_str());
  return ::linkat(AT_FDCWD, draft.file.path().c_str(), AT_FDCWD, target.c_str(), AT_SYMLINK_FOLLOW);
}

/// No process knows how much the others have added, so trimming goes by chance, with the new file's hash as the random
/// number. On average, there is one trim for each sixteenth of the limit that is added.
bool is_time_to_trim(const Hash& added, Bytes added_size, Bytes limit) {
  constexpr Bytes kLeastOnDisk = 4 * kKiB;
  constexpr size_t kHexDigits = 15;  // They fit in 64 bits.
  const uint64_t random = std::stoull(added.substr(0, kHexDigits), nullptr, 16);
  const Bytes between_trims = (limit / 16) + 1;
  return random % between_trims < std::max(added_size, kLeastOnDisk);
}

Bytes size_on_disk(const struct stat& status) {
  constexpr Bytes kStatBlock = 512;
  return static_cast<Bytes>(status.st_blocks) * kStatBlock;
}

Bytes size_on_disk_below(const Path& folder) {
  Bytes size = 0;
  std::error_code ignored;
  for (fs::recursive_directory_iterator it{folder, ignored}, end; it != end; it.increment(ignored)) {
    struct stat status{};
    if (::lstat(it->path().c_str(), &status) == 0) size += size_on_disk(status);
  }
  return size;
}

/// A file or an unpacked problem.
struct CacheItem {
  time_t last_used;
  Bytes size;
  Path path;
};

std::vector<CacheItem> items_in_cache(const Path& folder) {
  std::vector<CacheItem> items;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator{folder / "files", ignored}) {
    struct stat status{};
    if (::stat(entry.path().c_str(), &status) != 0) continue;
    items.push_back({.last_used = status.st_mtime, .size = size_on_disk(status), .path = entry.path()});
  }
  for (const Path& package : entries_of(folder / "packages")) {
    struct stat status{};
    if (::stat(package.c_str(), &status) != 0) continue;
    items.push_back(
        {.last_used = status.st_mtime + kPreparingSeconds, .size = size_on_disk_below(package), .path = package});
  }
  return items;
}

}  // namespace

Cache::Cache(Path folder, Bytes limit) : folder_{std::move(folder)}, limit_{limit} {}

std::optional<Message> Cache::trouble() const {
  const Path files = folder_ / "files";
  try {
    make_private_folder(files);
    sandbox::check(::access(files.c_str(), W_OK | X_OK), "cannot write to", files.native());
  } catch (const std::system_error& error) {
    return Message{
        folder_.string() + ": " + error.code().message() + "; fix that, or choose another folder for the cache",
        Remedy::ChooseCache};
  }
  return {};
}

Hash Cache::put(std::string_view bytes) {
  Hash content = hash_of(bytes);
  if (!open(content)) add(content, [&](const Fd& draft) { write_all(draft, bytes); });
  return content;
}

Hash Cache::put(const Fd& file) {
  Hash content = hash_of(file);
  if (!open(content)) add(content, [&](const Fd& draft) { sandbox::copy_all(file, draft); });
  return content;
}

void Cache::put_large(const Hash& key, const Fd& file) {
  add(key, [&](const Fd& draft) {
    sandbox::copy_all(file, draft);
    sandbox::check(::fdatasync(draft.get()), "cannot write to", folder_.native());
  });
}

void Cache::add(const Hash& name, const std::function<void(const Fd&)>& write) {
  const Path files = folder_ / "files";
  make_private_folder(files);
  const CacheDraft draft = open_draft(files);
  write(draft.file);
  make_private_folder(files);  // It may have been deleted while a large file was being written.
  sandbox::check(::fchmod(draft.file.get(), 0555), "cannot protect a file in", files.native());
  const Path target = files / name;
  const int result = name_draft(draft, target);
  const bool another_was_first = result != 0 && errno == EEXIST;
  if (!another_was_first) sandbox::check(result, "cannot add a file to", files.native());
  if (is_time_to_trim(name, size_of(draft.file), limit_)) trim();
}

Cache::Version Cache::version_of(const Fd& file) {
  const struct stat status = status_of(file);
  return {.inode = status.st_ino,
          .size = status.st_size,
          .seconds = status.st_mtime,
          .nanoseconds = status.st_mtim.tv_nsec};
}

bool Cache::is_intact(const Hash& content, const Fd& file) {
  const Version version = version_of(file);
  {
    const std::scoped_lock lock{mutex_};
    const auto checked = checked_.find(content);
    if (checked != checked_.end() && checked->second == version) return true;
  }
  return hash_of(file) == content;
}

std::optional<Fd> Cache::open_large(const Hash& key) {
  Fd file = open_cached(folder_ / "files" / key);
  if (!file) return {};
  mark_as_used(file);
  return file;
}

std::optional<Fd> Cache::open(const Hash& content) {
  constexpr size_t kMostRemembered = 20'000;
  const Path path = folder_ / "files" / content;
  Fd file = open_cached(path);
  if (!file) return {};
  if (!is_intact(content, file)) {
    ::unlink(path.c_str());
    return {};
  }
  mark_as_used(file);
  const Version version = version_of(file);
  const std::scoped_lock lock{mutex_};
  if (checked_.size() >= kMostRemembered) checked_.clear();
  checked_[content] = version;
  return file;
}

std::optional<Hash> Cache::recall(const Hash& key) {
  std::error_code error;
  Hash content = fs::read_symlink(folder_ / "notes" / key, error).filename();
  if (error || !open(content)) return {};
  return content;
}

void Cache::note(const Hash& key, const Hash& content) {
  std::error_code ignored;  // Without the note, the work is only done again.
  const Path link = folder_ / "notes" / key;
  const bool was_noted = fs::remove(link, ignored);
  if (!was_noted) fs::create_directories(folder_ / "notes", ignored);
  fs::create_symlink("../files/" + content, link, ignored);
}

Hash Cache::remember(const Hash& key, const std::function<Hash()>& make) {
  if (auto known = recall(key)) return *known;
  Hash content = make();
  note(key, content);
  return content;
}

void Cache::trim() {
  std::vector<CacheItem> items = items_in_cache(folder_);
  Bytes total = 0;
  for (const CacheItem& item : items) total += item.size;
  if (total <= limit_) return;

  const Bytes goal = limit_ / 4 * 3;  // Leaves room, so that the next file does not pass the limit again.
  std::error_code ignored;
  std::ranges::sort(items, {}, &CacheItem::last_used);
  for (const CacheItem& item : items) {
    const bool is_recent = item.last_used + kRecentSeconds > std::time(nullptr);
    if (total <= goal || is_recent) break;
    fs::remove_all(item.path, ignored);
    total -= item.size;
  }
  // A note is a link, and does not exist in this sense once its file is gone.
  for (const auto& entry : fs::directory_iterator{folder_ / "notes", ignored})
    if (!fs::exists(entry.path(), ignored)) fs::remove(entry.path(), ignored);
}

}  // namespace judge
