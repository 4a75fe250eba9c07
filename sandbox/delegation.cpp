#include "sandbox/delegation.hpp"

#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <sys/xattr.h>

#include <algorithm>

#include "sandbox/cgroup.hpp"
#include "sandbox/scratch.hpp"
#include "sandbox/streams.hpp"

namespace sandbox {
namespace {

constexpr const char* kCgroupMount = "/sys/fs/cgroup";

/// Not so where the controllers are still on cgroup v1.
bool has_unified_cgroups() {
  struct statfs mount{};
  return ::statfs(kCgroupMount, &mount) == 0 && mount.f_type == CGROUP2_SUPER_MAGIC;
}

/// Empty if there is none, or it is outside this cgroup namespace.
Path own_cgroup() {
  constexpr std::string_view kLabel = "\n0::/";
  const std::string lines = "\n" + read_kernel_file("/proc/self/cgroup");
  const size_t label = lines.find(kLabel);
  if (!has_unified_cgroups() || label == std::string::npos) return {};
  const size_t start = label + kLabel.size();
  const std::string name = lines.substr(start, lines.find('\n', start) - start);
  if (name.starts_with("..")) return {};
  return name.empty() ? Path{kCgroupMount} : Path{kCgroupMount} / name;
}

bool is_own_folder(const Path& folder) {
  struct stat status{};
  return ::stat(folder.c_str(), &status) == 0 && status.st_uid == ::geteuid();
}

/// Being allowed to write is not enough: root may write to every cgroup, and a user to all that the user's own systemd
/// manages. systemd marks what it delegates, since version 251. Otherwise the sign is that the owner changes here.
bool is_delegated(const Path& cgroup) {
  if (!is_own_folder(cgroup)) return false;
  for (const char* attribute : {"user.delegate", "trusted.delegate"}) {
    char value = 0;
    const ssize_t size = ::getxattr(cgroup.c_str(), attribute, &value, sizeof value);
    if (size == 1 && value == '1') return true;
  }
  return ::geteuid() != 0 && !is_own_folder(cgroup.parent_path());
}

bool has_other_processes(const Path& cgroup) {
  // systemd runs a unit's ExecStartPost= and the like in `.control`.
  const auto has_processes = [](const Path& below) { return below.filename() != ".control" && is_populated(below); };
  return read_kernel_file(cgroup / "cgroup.procs") != std::to_string(::getpid()) + "\n" ||
         std::ranges::any_of(cgroups_below(cgroup), has_processes);
}

bool has_controller(const Path& cgroup, const std::string& name) {
  std::string names = " " + read_kernel_file(cgroup / "cgroup.controllers");
  std::ranges::replace(names, '\n', ' ');
  return names.find(" " + name + " ") != std::string::npos;
}

bool is_branch(const Path& cgroup) { return cgroup.filename().native().starts_with(kWorkspacePrefix); }

Delegation claim_own_cgroup() try {
  const Path own = own_cgroup();
  if (own.empty()) return {};
  Delegation found = inspect_cgroup(own);
  if (found.cgroup.empty()) return found;
  // Left by a judge that was killed together with its janitor. Nothing lives in them.
  for (const Path& below : cgroups_below(own))
    if (is_branch(below)) remove_cgroup(below);
  make_cgroup(own / "judge");
  write_control(own / "judge/cgroup.procs", "0");  // 0 stands for the writer.
  return found;
} catch (const std::system_error& error) {
  return {.obstacle = error.what()};
}

void find_delegations(const Path& name, std::vector<std::string>& found) {
  bool in_use = false;
  for (const Path& below : cgroups_below(kCgroupMount / name.relative_path())) {
    if (is_branch(below))
      in_use |= is_populated(below);
    else
      find_delegations(name / below.filename(), found);
  }
  if (in_use) found.push_back(name);
}

}  // namespace

Delegation inspect_cgroup(const Path& cgroup) {
  if (!is_delegated(cgroup)) return {};
  if (has_other_processes(cgroup))
    return {.obstacle = "other processes live in " + cgroup.string() + "; start the judge in a unit of its own"};
  if (!has_controller(cgroup, "memory") || !has_controller(cgroup, "pids"))
    return {.obstacle = cgroup.string() + " lacks a controller; give the unit `Delegate=memory pids`"};
  return {.cgroup = cgroup};
}

const Delegation& claim_delegation() {
  static const Delegation claimed = claim_own_cgroup();
  return claimed;
}

void open_branch(const Path& branch) {
  make_cgroup(branch);
  for (const Path& cgroup : {branch.parent_path(), branch})
    write_control(cgroup / "cgroup.subtree_control", "+memory +pids");
}

void close_branch(const Path& branch) noexcept {
  constexpr std::string_view kNone = "-memory -pids";
  remove_cgroup(branch);
  // The kernel refuses this while another branch is open.
  if (const Fd control{::open((branch.parent_path() / "cgroup.subtree_control").c_str(), O_WRONLY | O_CLOEXEC)})
    std::ignore = ::write(control.get(), kNone.data(), kNone.size());
}

std::vector<std::string> delegations_in_use() {
  std::vector<std::string> found;
  if (has_unified_cgroups()) find_delegations("/", found);
  std::ranges::sort(found);
  return found;
}

}  // namespace sandbox
