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

/// Cached files hold answers.
void make_private_folder(const Path& folder) {
  if (fs::create_directories(folder)) fs::permissions(folder, fs::perms::owner_all);
}

Fd open_cached(const Path& file) { return Fd{::open(file.c_str(), O_RDONLY | O_CLOEXEC)}; }

void mark_as_used(const Fd& file) {
  if (status_of(file).st_mtime + kRecentSeconds / 2 < std::time(nullptr)) ::futimens(file.get(), nullptr);
}

/// Where the file system allows, the file has no name yet, and so a kill leaves nothing behind.
std::pair<Fd, Path> open_draft(const Path& folder) {
  if (Fd nameless{::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600)}) return {std::move(nameless), Path{}};
  const Path name = folder / ("draft-" + random_hex(8));
  return {Fd::open(name, O_CREAT | O_EXCL | O_WRONLY, 0600), name};
}

}  // namespace

Cache::Cache(Path folder, Bytes limit) : folder_{std::move(folder)}, limit_{limit} {}

std::optional<Message> Cache::trouble() const try {
  const Path files = folder_ / "files";
  make_private_folder(files);
  sandbox::check(::access(files.c_str(), W_OK | X_OK), "cannot write to", files.native());
  return {};
} catch (const std::system_error& error) {
  return Message{
      folder_.string() + ": " + error.code().message() + "; mend that, or choose another folder for the cache",
      Remedy::ChooseCache};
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
  auto [draft, draft_name] = open_draft(files);
  write(draft);
  make_private_folder(files);  // A large file takes long enough for a cleaner to come by.
  sandbox::check(::fchmod(draft.get(), 0555), "cannot protect a file in", files.native());
  const Path target = files / name;
  const int named = draft_name.empty()
                        ? ::linkat(AT_FDCWD, draft.path().c_str(), AT_FDCWD, target.c_str(), AT_SYMLINK_FOLLOW)
                        : ::rename(draft_name.c_str(), target.c_str());
  if (named != 0 && errno != EEXIST) sandbox::check(named, "cannot add a file to", files.native());

  // No process knows how much the others have added. A hash is a fair die: on average, each sixteenth of the limit
  // that is added brings one trim.
  const Bytes size = std::max<Bytes>(size_of(draft), 4 * kKiB);
  if (std::stoull(name.substr(0, 15), nullptr, 16) % ((limit_ / 16) + 1) < size) trim();
}

Cache::Version Cache::version_of(const Fd& file) {
  const struct stat status = status_of(file);
  return {status.st_ino, status.st_size, status.st_mtime, status.st_mtim.tv_nsec};
}

bool Cache::is_sound(const Hash& content, const Fd& file) {
  const Version version = version_of(file);
  {
    const std::scoped_lock lock{mutex_};
    if (const auto found = checked_.find(content); found != checked_.end() && found->second == version) return true;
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
  if (!is_sound(content, file)) {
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
  if (!fs::remove(folder_ / "notes" / key, ignored)) fs::create_directories(folder_ / "notes", ignored);
  fs::create_symlink("../files/" + content, folder_ / "notes" / key, ignored);
}

Hash Cache::remember(const Hash& key, const std::function<Hash()>& make) {
  if (auto known = recall(key)) return *known;
  Hash content = make();
  note(key, content);
  return content;
}

void Cache::trim() {
  struct Candidate {
    time_t used;
    Bytes size;
    Path path;
  };
  std::vector<Candidate> files;
  Bytes total = 0;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator{folder_ / "files", ignored}) {
    struct stat status{};
    if (::stat(entry.path().c_str(), &status) != 0) continue;
    files.push_back({status.st_mtime, static_cast<Bytes>(status.st_blocks) * 512, entry.path()});
    total += files.back().size;
  }
  for (const Path& package : entries_of(folder_ / "packages")) {
    struct stat status{};
    if (::stat(package.c_str(), &status) != 0) continue;
    Bytes size = 0;
    for (fs::recursive_directory_iterator it{package, ignored}, end; it != end; it.increment(ignored))
      if (struct stat own{}; ::lstat(it->path().c_str(), &own) == 0) size += static_cast<Bytes>(own.st_blocks) * 512;
    files.push_back({status.st_mtime + kPreparingSeconds, size, package});
    total += size;
  }
  if (total <= limit_) return;

  std::ranges::sort(files, {}, &Candidate::used);
  for (const Candidate& file : files) {
    if (total <= limit_ / 4 * 3 || file.used + kRecentSeconds > std::time(nullptr)) break;
    fs::remove_all(file.path, ignored);
    total -= file.size;
  }
  for (const auto& entry : fs::directory_iterator{folder_ / "notes", ignored})
    if (!fs::exists(entry.path(), ignored)) fs::remove(entry.path(), ignored);
}

}  // namespace judge
