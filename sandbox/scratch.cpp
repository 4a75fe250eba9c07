#include "sandbox/scratch.hpp"

#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <stdexcept>
#include <vector>

#include "sandbox/streams.hpp"

namespace sandbox {
namespace {

namespace fs = std::filesystem;

bool others_can_reach(Path folder) {
  for (; folder != folder.root_path(); folder = folder.parent_path())
    if ((fs::status(folder).permissions() & fs::perms::others_exec) == fs::perms::none) return false;
  return true;
}

Path temporary_folder() {
  const char* preferred = std::getenv("TMPDIR");
  for (const char* candidate : {preferred ? preferred : "", "/tmp", "/var/tmp", "/dev/shm"}) {
    struct statvfs mount{};
    if (::access(candidate, W_OK | X_OK) != 0 || ::statvfs(candidate, &mount) != 0) continue;
    Path folder = fs::canonical(candidate);
    if (mount.f_flag & ST_NOEXEC) continue;
    const bool guests_are_another_user = ::geteuid() == 0;
    if (!guests_are_another_user || others_can_reach(folder)) return folder;
  }
  throw std::runtime_error{"no temporary folder lets programs run: set TMPDIR to one that is not mounted noexec"};
}

void remove_abandoned_workspaces(const Path& parent) {
  constexpr time_t kSecondsToTakeTheLock = 60;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator{parent, ignored}) {
    if (!entry.path().filename().native().starts_with(kWorkspacePrefix)) continue;
    const Fd folder{::open(entry.path().c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)};
    struct stat status{};
    if (!folder || ::fstat(folder.get(), &status) != 0 || status.st_uid != ::geteuid()) continue;
    const bool is_new = status.st_mtime + kSecondsToTakeTheLock >= std::time(nullptr);
    if (is_new) continue;
    const bool is_in_use = ::flock(folder.get(), LOCK_EX | LOCK_NB) != 0;
    if (!is_in_use) remove_tree(entry.path());
  }
}

/// Unlocks every folder, and moves deep ones to the top, where a path can still name them.
void make_removable(const Path& root) {
  constexpr size_t kLongPath = 512;
  std::vector<Path> pending{root};
  while (!pending.empty()) {
    Path folder = std::move(pending.back());
    pending.pop_back();
    std::error_code error;
    if (!fs::is_directory(fs::symlink_status(folder, error))) continue;
    fs::permissions(folder, fs::perms::owner_all, fs::perm_options::add, error);
    if (std::string top = root / "XXXXXX"; folder.native().size() > top.size() + kLongPath) {
      if (!::mkdtemp(top.data()) || std::rename(folder.c_str(), top.c_str()) != 0) continue;
      folder = top;
    }
    for (fs::directory_iterator it{folder, error}; !error && it != fs::directory_iterator{}; it.increment(error))
      pending.push_back(it->path());
  }
}

/// Throws if the name leads outside `root`.
void create_parents(const Path& root, const Path& name) {
  const Path normal = name.lexically_normal();
  if (normal.is_absolute() || (!normal.empty() && *normal.begin() == ".."))
    throw std::runtime_error{"`" + name.string() + "` is no name of a file within a program's folder"};
  Path folder = root;
  for (const Path& part : name.parent_path()) {
    folder /= part;
    if (fs::create_directory(folder)) check(::chmod(folder.c_str(), 0755), "cannot share", folder.native());
  }
}

}  // namespace

bool remove_tree(const Path& root) noexcept {
  std::error_code error;
  fs::remove_all(root, error);
  if (!error) return true;
  make_removable(root);
  fs::remove_all(root, error);
  return !error;
}

Workspace::Workspace() {
  const Path parent = temporary_folder();
  remove_abandoned_workspaces(parent);
  std::string name = parent / (std::string{kWorkspacePrefix} + "XXXXXX");
  if (!::mkdtemp(name.data())) throw_system_error(errno, "cannot make a scratch folder in", parent.native());
  path = name;
  lock = Fd::open(path, O_RDONLY | O_DIRECTORY);
  check(::flock(lock.get(), LOCK_SH), "cannot lock", name);
  // The root of a rootless container has no other user to become. The barriers hold without one.
  guests_are_nobody = ::geteuid() == 0 && ::fchown(lock.get(), 0, kNobody) == 0;
  if (guests_are_nobody) check(::fchmod(lock.get(), 0710), "cannot share", name);
  check(::mkdirat(lock.get(), kRootMountPoint, 0755), "cannot make a folder in", name);
}

Fd Folder::create(const Path& name) const {
  create_parents(path_, name);
  Fd file = Fd::open(path_ / name, O_WRONLY | O_CREAT | O_EXCL, 0755);
  check(::fchmod(file.get(), 0755), "cannot share", name.native());
  return file;
}

Fd Folder::create_writable(const Path& name) const {
  Fd file = create(name);
  check(::fchmod(file.get(), 0777), "cannot share", name.native());  // Nobody else can enter the workspace.
  return file;
}

void Folder::share(const Fd& file, const Path& name) const {
  create_parents(path_, name);
  if (::linkat(AT_FDCWD, file.path().c_str(), AT_FDCWD, (path_ / name).c_str(), AT_SYMLINK_FOLLOW) != 0)
    copy_all(file, create(name));
}

}  // namespace sandbox
