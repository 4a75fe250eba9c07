#include "sandbox/launcher/root.hpp"

#include <sched.h>
#include <sys/mount.h>
#include <sys/syscall.h>

#include <algorithm>
#include <vector>

#include "sandbox/launcher/results.hpp"
#include "sandbox/launcher/scratch_gauge.hpp"

namespace sandbox {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kReadOnly = MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID;
constexpr unsigned kTopMountOnly = 0;  // As opposed to AT_RECURSIVE.

void restrict_mount(const Path& target, uint64_t flags, unsigned scope) {
  mount_attr attributes{.attr_set = flags};
  check(::mount_setattr(AT_FDCWD, target.c_str(), scope, &attributes, sizeof attributes), "cannot protect",
        target.native());
}

void mount_tmpfs(const Path& target, const std::string& options) {
  check(::mount("tmpfs", target.c_str(), "tmpfs", MS_NOSUID | MS_NODEV, options.c_str()), "cannot mount a tmpfs");
}

class RootBuilder {
 public:
  explicit RootBuilder(Path mount_point) : mount_point_{std::move(mount_point)} {
    mount_tmpfs(mount_point_, "size=1m,mode=755");
  }

  [[nodiscard]] Path inside(const Path& path) const { return mount_point_ / path.relative_path(); }

  void bind(const Path& path, uint64_t flags) const {
    const Path target = inside(path);
    if (fs::is_directory(path)) {
      fs::create_directories(target);
    } else if (!fs::exists(target)) {
      fs::create_directories(target.parent_path());
      Fd::open(target, O_WRONLY | O_CREAT, 0644);
    }
    check(::mount(path.c_str(), target.c_str(), nullptr, MS_BIND | MS_REC, nullptr), "cannot mount", path.native());
    restrict_mount(target, flags, AT_RECURSIVE);
  }

  /// Mounts what a path leads to, and repeats each symbolic link on the way there.
  void grant(const Path& path) {
    const Path real = resolve_and_copy_links(path);
    if (is_granted(real)) return;
    bind(real, kReadOnly);
    granted_.push_back(real / "");
  }

 private:
  [[nodiscard]] bool is_granted(const Path& path) const {
    const Path folder = path / "";
    return std::ranges::any_of(granted_,
                               [&](const Path& above) { return folder.native().starts_with(above.native()); });
  }

  [[nodiscard]] Path resolve_and_copy_links(const Path& path) const {
    Path here = "/";
    for (const Path& part : path.relative_path()) {
      if (part.empty() || part == ".") continue;
      here = part == ".." ? here.parent_path() : here / part;
      if (!fs::is_symlink(here)) continue;
      const Path target = fs::read_symlink(here);
      if (!is_granted(here) && !fs::is_symlink(inside(here))) {
        fs::create_directories(inside(here.parent_path()));
        fs::create_symlink(target, inside(here));
      }
      here = resolve_and_copy_links(here.parent_path() / target);
    }
    return here;
  }

  Path mount_point_;
  std::vector<Path> granted_;
};

void add_devices_and_proc(const RootBuilder& root) {
  // No /dev/zero: a shared mapping of it is anonymous memory under another name.
  for (const char* device : kDevices) root.bind(device, kReadOnly);
  fs::create_symlink("/proc/self/fd", root.inside("/dev/fd"));
  fs::create_symlink("/proc/self/fd/0", root.inside("/dev/stdin"));
  fs::create_symlink("/proc/self/fd/1", root.inside("/dev/stdout"));
  fs::create_symlink("/proc/self/fd/2", root.inside("/dev/stderr"));
  fs::create_directory(root.inside("/proc"));
  check(::mount("proc", root.inside("/proc").c_str(), "proc", MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC,
                "subset=pid,hidepid=ptraceable"),
        "cannot mount the guest's /proc");
}

void add_folder(const RootBuilder& root, const Request& request) {
  const Path source = request.folder;
  if (!request.limits.scratch) {
    root.bind(source, kReadOnly);
    if (!request.writable_file.empty()) root.bind(source / request.writable_file, MOUNT_ATTR_NOSUID);
    return;
  }
  // The tmpfs has room for one page and one entry too many, so that a tool which fills it is past its bound. One more
  // entry is for the folder itself.
  uint64_t bytes = room_for_file(request.limits.scratch + 1);
  uint64_t entries = kMaxScratchEntries + 2;
  for (const auto& entry : fs::recursive_directory_iterator{source}) {
    if (entry.is_regular_file()) bytes += room_for_file(entry.file_size());
    ++entries;
  }
  const Path target = root.inside(request.folder);
  fs::create_directories(target);
  mount_tmpfs(target, "mode=755,size=" + std::to_string(bytes) + ",nr_inodes=" + std::to_string(entries));
  fs::copy(source, target, fs::copy_options::recursive);
  if (request.leavings == Leavings::AllChanges) copy_times(source, target);
}

}  // namespace

Root build_root(const Request& request, const Path& mount_point) {
  const Fd own_mounts = Fd::open("/proc/self/ns/mnt", O_RDONLY);
  check(::unshare(CLONE_NEWNS), "cannot create a mount namespace");
  Root made{.mounts = Fd::open("/proc/self/ns/mnt", O_RDONLY)};

  RootBuilder root{mount_point};
  for (const std::string& grant : request.grants) root.grant(grant);
  add_devices_and_proc(root);
  add_folder(root, request);
  made.folder = Fd::open(root.inside(request.folder), O_PATH);
  restrict_mount(mount_point, kReadOnly, kTopMountOnly);

  check(::chdir(mount_point.c_str()), "cannot enter the new root");
  check(::syscall(SYS_pivot_root, ".", "."), "cannot change to the new root");
  check(::umount2(".", MNT_DETACH), "cannot detach the host's files");
  check(::setns(own_mounts.get(), CLONE_NEWNS), "cannot return from the new root");
  return made;
}

}  // namespace sandbox
