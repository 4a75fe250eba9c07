#include "sandbox/launcher/confine.hpp"

#include <grp.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/stat.h>

#include "sandbox/scratch.hpp"

namespace sandbox {

void drop_root() {
  check(::setgroups(0, nullptr), "cannot drop root's groups");
  check(::setresgid(kNobody, kNobody, kNobody), "cannot drop root's group");
  check(::setresuid(kNobody, kNobody, kNobody), "cannot drop root");
  // Changing user hands /proc/self to root, and the id maps are written there.
  check(::prctl(PR_SET_DUMPABLE, 1), "cannot regain /proc/self");
}

void enter_namespaces() {
  // The one user inside is not root, so exec takes away the capabilities that the namespace gave.
  const std::string inside = std::to_string(kNobody) + " ";
  const std::string users = inside + std::to_string(::geteuid()) + " 1";
  const std::string groups = inside + std::to_string(::getegid()) + " 1";
  check(::unshare(CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS),
        "cannot create namespaces");
  write_all(Fd::open("/proc/self/setgroups", O_WRONLY), "deny");
  write_all(Fd::open("/proc/self/uid_map", O_WRONLY), users);
  write_all(Fd::open("/proc/self/gid_map", O_WRONLY), groups);
  check(::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "cannot mount in a namespace");
  const std::string_view name = "sandbox";
  check(::sethostname(name.data(), name.size()), "cannot set the host name");
}

void mount_own_proc() {
  check(::mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, nullptr), "cannot mount /proc");
}

void adopt_orphans() {
  check(::prctl(PR_SET_CHILD_SUBREAPER, 1), "cannot become a subreaper");
  check(::access("/proc/thread-self/children", R_OK), "the kernel lacks CONFIG_PROC_CHILDREN");
}

void prepare_inheritance() {
  check(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "cannot give up new privileges");
  check(::chdir("/"), "cannot leave the working directory");
  ::umask(022);
  // These two only make runs more alike, and containers may refuse them.
  ::prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
  ::personality(ADDR_NO_RANDOMIZE);
}

}  // namespace sandbox
