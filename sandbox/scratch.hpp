// Scratch space on disk. A workspace is a private temporary folder that holds a folder per guest program.
#pragma once

#include <sys/types.h>

#include "sandbox/fd.hpp"

namespace sandbox {

/// The user and group that guests run as when the judge is started by root.
inline constexpr uid_t kNobody = 65534;

inline constexpr std::string_view kWorkspacePrefix = "judge-scratch-";

/// An empty folder in each workspace, on which launchers mount the roots that they build.
inline constexpr const char* kRootMountPoint = "root";

/// Removes a tree, however deep a guest made it and whatever permissions it gave its folders. Returns whether it is
/// gone.
bool remove_tree(const Path& root) noexcept;

/// Creates a workspace in $TMPDIR or another temporary folder that guests can run programs from, and removes those
/// that a power cut left there. It counts as in use for as long as `lock` or a copy of it is open.
struct Workspace {
  Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace() { remove_tree(path); }

  Path path;
  Fd lock;
  bool guests_are_nobody = false;
};

/// The owner of a folder.
class Folder {
 public:
  explicit Folder(Path path) noexcept : path_{std::move(path)} {}
  Folder(Folder&& from) noexcept : path_{std::exchange(from.path_, {})} {}
  Folder& operator=(Folder from) noexcept {
    std::swap(path_, from.path_);
    return *this;
  }
  ~Folder() {
    if (!path_.empty()) remove_tree(path_);
  }

  [[nodiscard]] const Path& path() const { return path_; }

  /// Creates a file, and the folders above it, that guests can read and run whatever the umask is.
  [[nodiscard]] Fd create(const Path& name) const;
  /// Like `create`, for a file that a guest with scratch space may change.
  [[nodiscard]] Fd create_writable(const Path& name) const;

  /// Shares a read-only file with the folder, by a link where possible and else by a copy.
  void share(const Fd& file, const Path& name) const;

 private:
  Path path_;
};

}  // namespace sandbox
