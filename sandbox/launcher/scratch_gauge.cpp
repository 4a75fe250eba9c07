// The tool goes on while it is measured, so anything may vanish between two calls. It can make no links.
#include "sandbox/launcher/scratch_gauge.hpp"

#include <dirent.h>
#include <sys/stat.h>

#include <charconv>
#include <limits>
#include <memory>
#include <ranges>
#include <set>

#include "sandbox/launcher/usage.hpp"
#include "sandbox/streams.hpp"

namespace sandbox {
namespace {

using Listing = std::unique_ptr<DIR, decltype([](DIR* listing) { ::closedir(listing); })>;

/// Null, with errno set, if the folder cannot be opened.
Listing list_folder(int parent, const char* name) {
  const int folder = ::openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return {};
  Listing listing{::fdopendir(folder)};
  if (!listing) throw_system_error(errno, "cannot list", name);
  return listing;
}

/// Null after the last.
const char* next_name(const Listing& listing) {
  while (const dirent* entry = ::readdir(listing.get()))
    if (const std::string_view name = entry->d_name; name != "." && name != "..") return entry->d_name;
  return nullptr;
}

/// Whether the link in /proc for a descriptor starts with `prefix`, or is too long to tell.
bool may_lead_into(const std::string& prefix, int descriptors, const char* name) {
  std::string start(prefix.size(), '\0');
  if (::readlinkat(descriptors, name, start.data(), start.size()) < 0) return errno == ENAMETOOLONG;
  return start == prefix;
}

/// One reading. It stops early once it is past a bound, so that a tool cannot make it long.
class Measurement {
 public:
  Measurement(uint64_t most_bytes, uint64_t most_entries) : most_bytes_{most_bytes}, most_entries_{most_entries} {}

  [[nodiscard]] uint64_t bytes() const { return bytes_; }
  [[nodiscard]] uint64_t entries() const { return counted_.size(); }
  [[nodiscard]] bool is_past_bounds() const {
    return has_hidden_part_ || bytes_ > most_bytes_ || entries() > most_entries_;
  }

  void add_folder(int parent, const char* folder, int depth = 0, size_t path_length = 0) {
    constexpr size_t kMaxPathLength = 2048;
    const Listing listing = list_folder(parent, folder);
    if (!listing) {
      if (errno != ENOENT && errno != ENOTDIR && errno != EACCES)
        throw_system_error(errno, "cannot measure the folder", folder);
      return;
    }
    const int here = ::dirfd(listing.get());
    for (const char* name = next_name(listing); name && !is_past_bounds(); name = next_name(listing)) {
      struct stat status{};
      if (::fstatat(here, name, &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
      add(status);
      const size_t length = path_length + 1 + std::string_view{name}.size();
      if (depth >= kMaxScratchDepth || length > kMaxPathLength) has_hidden_part_ = true;
      if (!S_ISDIR(status.st_mode)) continue;
      // A tool can make a folder that it may fill but nobody may list. It cannot change the mode back.
      if ((status.st_mode & S_IRWXU) != S_IRWXU) ::fchmodat(here, name, status.st_mode | S_IRWXU, 0);
      add_folder(here, name, depth + 1, length);
    }
  }

  /// A process's threads share its descriptors and mappings, but only a live one shows them.
  void add_removed_files(pid_t process, const Request& request) {
    const Path thread = live_thread_of(process);
    if (thread.empty()) return;
    const std::string prefix = request.folder + "/";
    const Listing descriptors = list_folder(AT_FDCWD, (thread / "fd").c_str());
    if (!descriptors) {
      // The kernel hides them once a process is ending, or runs a program that it may not read.
      if (errno == EACCES && is_live(thread)) has_hidden_part_ = true;
      return;
    }
    add_open_files(descriptors, prefix);
    add_mapped_files(read_kernel_file(thread / "maps"), prefix, request.limits.file_size);
  }

 private:
  void add(ino_t inode, uint64_t size) {
    // Once each: a file that is renamed meanwhile can be met twice.
    if (counted_.insert(inode).second) bytes_ += room_for_file(size);
  }

  void add(const struct stat& status) {
    add(status.st_ino, S_ISREG(status.st_mode) ? static_cast<uint64_t>(status.st_size) : 0);
  }

  void add_open_files(const Listing& descriptors, const std::string& prefix) {
    const int here = ::dirfd(descriptors.get());
    for (const char* name = next_name(descriptors); name && !is_past_bounds(); name = next_name(descriptors)) {
      struct stat status{};
      if (::fstatat(here, name, &status, 0) != 0 || status.st_nlink != 0) continue;
      if (may_lead_into(prefix, here, name)) add(status);
    }
  }

  /// Only root can learn the size of a file that has neither a name nor a descriptor, so it counts as the largest.
  void add_mapped_files(std::string_view maps, const std::string& prefix, uint64_t largest) {
    for (const auto part : std::views::split(maps, '\n')) {
      const std::string_view line{part.begin(), part.end()};  // ADDRESSES MODE OFFSET DEVICE INODE   PATH
      const size_t path = line.find('/');
      if (!line.ends_with(" (deleted)") || path == std::string_view::npos || !line.substr(path).starts_with(prefix))
        continue;
      const size_t inode_end = line.find_last_not_of(' ', path - 1) + 1;
      const size_t inode_start = line.rfind(' ', inode_end - 1) + 1;
      ino_t inode = 0;
      std::from_chars(line.data() + inode_start, line.data() + inode_end, inode);
      add(inode, largest);
    }
  }

  uint64_t most_bytes_, most_entries_;
  uint64_t bytes_ = 0;
  std::set<ino_t> counted_;
  bool has_hidden_part_ = false;  ///< What cannot be measured counts as too much.
};

}  // namespace

uint64_t room_for_file(uint64_t size) {
  const auto page = static_cast<uint64_t>(::getpagesize());
  return (size + page - 1) / page * page;
}

ScratchGauge::ScratchGauge(const Request& request, const Path& folder)
    : request_{request}, folder_{Fd::open(folder, O_PATH)} {
  constexpr uint64_t kUnbounded = std::numeric_limits<uint64_t>::max();
  Measurement given{kUnbounded, kUnbounded};
  given.add_folder(folder_.get(), ".");
  most_bytes_ = given.bytes() + request.limits.scratch;
  most_entries_ = given.entries() + kMaxScratchEntries;
}

bool ScratchGauge::is_exceeded(const std::vector<pid_t>& processes) const {
  Measurement measurement{most_bytes_, most_entries_};
  measurement.add_folder(folder_.get(), ".");
  for (const pid_t process : processes) measurement.add_removed_files(process, request_);
  return measurement.is_past_bounds();
}

}  // namespace sandbox
