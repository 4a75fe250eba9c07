#include "sandbox/launcher/filter.hpp"

#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <csignal>
#include <cstring>
#include <memory>
#include <optional>
#include <ranges>

#include "sandbox/launcher/own_filter.hpp"
#include "sandbox/streams.hpp"

namespace sandbox {
namespace {

// Calls that are missing on purpose, since older Landlock does not cover them: sockets, truncate, chmod, chown, utime,
// extended attributes, openat2, System V IPC, and scheduling. Those that could hide memory: memfd_create,
// fallocate, vmsplice, io_uring. clone3 hides its flags from the filter; on ENOSYS, libc falls back to clone.
// timer_create hides its signal, which could be SIGKILL.
constexpr std::string_view kForEveryone =
    "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close close_range dup dup2 dup3 "
    "creat pipe pipe2 sendfile copy_file_range ftruncate fsync fdatasync stat fstat lstat newfstatat statx statfs "
    "fstatfs "
    "access faccessat faccessat2 readlink readlinkat getdents getdents64 getcwd chdir fchdir umask "
    "brk munmap mremap mprotect madvise msync mincore membarrier "
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack restart_syscall "
    "futex set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity sched_getparam "
    "sched_getscheduler sched_get_priority_max sched_get_priority_min getpriority getcpu "
    "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd eventfd2 "
    "clock_gettime clock_getres gettimeofday time times nanosleep clock_nanosleep pause alarm getitimer setitimer "
    "getpid getppid gettid getuid geteuid getgid getegid getresuid getresgid getgroups getpgrp getrlimit getrusage "
    "uname sysinfo getrandom wait4 waitid exit exit_group";
constexpr std::string_view kForProcesses = "fork vfork";
constexpr std::string_view kForFiles = "mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2";
constexpr std::string_view kForLauncher =
    "mount umount2 mount_setattr pivot_root setns unshare symlink symlinkat capset sendmsg pidfd_open "
    "landlock_create_ruleset";
constexpr std::string_view kForLauncherAndForkServer = "seccomp recvmsg landlock_add_rule landlock_restrict_self";
/// The launcher needs these and `setsid` too. For a script they only seem to work, as do those that follow.
constexpr std::string_view kForLauncherOrFaked = "fchmod fchmodat utimensat";
constexpr std::string_view kFakedForScripts =
    "chmod chown fchown lchown fchownat utime utimes futimesat setpgid setpriority setresuid setresgid";
constexpr std::string_view kNarrowedForGuests = "execve kill tgkill prlimit64 setsid";

constexpr uint32_t kPretendSuccess = SCMP_ACT_ERRNO(0);
constexpr uint64_t kLow32 = 0xffffffff;  // The kernel ignores the upper half of an `int` argument.

// Conditions on a call's arguments, which are counted from 0.
scmp_arg_cmp is(unsigned argument, uint64_t value) { return {.arg = argument, .op = SCMP_CMP_EQ, .datum_a = value}; }
scmp_arg_cmp is_not(unsigned argument, uint64_t value) {
  return {.arg = argument, .op = SCMP_CMP_NE, .datum_a = value};
}
/// The argument's bits in `mask` are those of `value`.
scmp_arg_cmp masked(unsigned argument, uint64_t mask, uint64_t value) {
  return {.arg = argument, .op = SCMP_CMP_MASKED_EQ, .datum_a = mask, .datum_b = value};
}

/// Rules that have one action unless they name their own, with another action for every other call.
class Rules {
 public:
  Rules(uint32_t action, uint32_t otherwise) : action_{action}, context_{seccomp_init(otherwise), seccomp_release} {
    if (!context_) throw std::runtime_error{"cannot create a seccomp filter"};
    seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
    constexpr uint32_t kBinaryTree = 2;
    seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, kBinaryTree);
  }

  void add(std::string_view names, std::initializer_list<scmp_arg_cmp> conditions = {}) {
    add(action_, names, conditions);
  }

  void add(uint32_t action, std::string_view names, std::initializer_list<scmp_arg_cmp> conditions = {}) {
    for (const auto word : std::views::split(names, ' ')) {
      const std::string name{word.begin(), word.end()};
      const int number = seccomp_syscall_resolve_name(name.c_str());
      if (number < 0 && number != __NR_SCMP_ERROR) continue;  // Not on this architecture.
      const int result = seccomp_rule_add_array(context_.get(), action, number,
                                                static_cast<unsigned>(conditions.size()), conditions.begin());
      if (result < 0) throw_system_error(-result, "cannot filter", name);
    }
  }

  [[nodiscard]] Bpf compile() const {
    const Output file;
    const int result = seccomp_export_bpf(context_.get(), file.file().get());
    if (result < 0) throw_system_error(-result, "cannot compile a seccomp filter");
    const std::string bytes = read_all(file.file());
    Bpf program(bytes.size() / sizeof(sock_filter));
    std::memcpy(program.data(), bytes.data(), bytes.size());
    return program;
  }

 private:
  uint32_t action_;
  std::unique_ptr<void, decltype(&seccomp_release)> context_;
};

Bpf shared_filter() {
  Rules allow{SCMP_ACT_ALLOW, SCMP_ACT_ERRNO(ENOSYS)};
  for (const auto names : {kForEveryone, kForProcesses, kForFiles, kForLauncher, kForLauncherAndForkServer,
                           kForLauncherOrFaked, kNarrowedForGuests})
    allow.add(names);

  // Before ABI 3, Landlock lets O_TRUNC through when the file is not opened for writing.
  for (const unsigned flags :
       std::initializer_list<unsigned>{O_RDONLY, O_WRONLY, O_RDWR, O_WRONLY | O_TRUNC, O_RDWR | O_TRUNC}) {
    allow.add("open", {masked(1, O_ACCMODE | O_TRUNC, flags)});
    allow.add("openat", {masked(2, O_ACCMODE | O_TRUNC, flags)});
  }
  // Shared anonymous pages and huge pages can be held without being resident.
  allow.add("mmap", {masked(3, MAP_SHARED | MAP_HUGETLB, 0)});
  allow.add("mmap", {masked(3, MAP_ANONYMOUS | MAP_HUGETLB, 0)});
  constexpr uint64_t kNewNamespaces =
      CLONE_NEWNS | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP;
  allow.add("clone", {masked(0, kNewNamespaces, 0)});
  // Not F_SETOWN, which sends signals, nor locks, leases or larger pipes.
  for (const unsigned command :
       std::initializer_list<unsigned>{F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_SETPIPE_SZ})
    allow.add("fcntl", {is(1, command)});
  for (const uint64_t command :
       std::initializer_list<uint64_t>{TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX})
    allow.add("ioctl", {is(1, command)});
  for (const unsigned option :
       std::initializer_list<unsigned>{PR_SET_NAME, PR_GET_NAME, PR_GET_TID_ADDRESS, PR_SET_PDEATHSIG, PR_SET_DUMPABLE})
    allow.add("prctl", {is(0, option)});
  // Java's file channels need a pair, and so do Python's event loop and Rust's way of starting a linker. A connected
  // one reaches nobody else, as a datagram socket could.
  constexpr uint64_t kTypeWithoutFlags = 0xf;
  for (const unsigned type : {SOCK_STREAM, SOCK_SEQPACKET})
    allow.add("socketpair", {is(0, AF_UNIX), masked(1, kTypeWithoutFlags, type)});
  allow.add("sendto", {is(4, 0)});  // With no address.
  allow.add("recvfrom shutdown");
  // Go will not build without locking its cache. A real lock on a granted file could hold up another guest, or the
  // host.
  allow.add(kPretendSuccess, "flock");
  // Mono gives each new thread the policy that it has already, and aborts if it cannot.
  allow.add(kPretendSuccess, "sched_setscheduler", {is(1, SCHED_OTHER)});
  // Linkers go on without it only if they take the file system to be at fault.
  allow.add(SCMP_ACT_ERRNO(EOPNOTSUPP), "fallocate");
  // Likewise `ls -l` and Python's `copy2`.
  allow.add(SCMP_ACT_ERRNO(EOPNOTSUPP), "getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr");
  return allow.compile();
}

/// Whether a guest can reach no process but its own, the launcher and the keeper.
bool confines_signals(Barriers barriers) {
  constexpr int kAbiWithSignalScope = 6;
  return barriers.namespaces || barriers.landlock >= kAbiWithSignalScope;
}

void deny_signals_to_others(Rules& deny) {
  deny.add("kill tgkill", {is_not(0, kOwnPid)});
  // A SIGKILL that the launcher did not send is taken for the host's doing.
  deny.add("kill", {masked(1, kLow32, SIGKILL)});
  deny.add("tgkill", {masked(2, kLow32, SIGKILL)});
}

/// In its namespace the keeper is 1. Zero and negative ids stand for whole groups.
void deny_signals_to_launcher(Rules& deny) {
  constexpr uint64_t kSignBit = 0x80000000;
  for (const pid_t target : {0, 1, ::getpid()})
    deny.add("kill tgkill", {masked(0, kLow32, static_cast<uint64_t>(target))});
  deny.add("kill", {masked(0, kSignBit, kSignBit)});
}

void fake_for_scripts(Rules& deny) {
  deny.add(kPretendSuccess, kForLauncherOrFaked);
  deny.add(kPretendSuccess, kFakedForScripts);
  deny.add(kPretendSuccess, "setsid");
  for (const unsigned command : std::initializer_list<unsigned>{F_SETLK, F_SETLKW})
    deny.add(kPretendSuccess, "fcntl", {is(1, command)});
}

void deny_to_every_guest(Rules& deny, Permissions permissions) {
  deny.add(kForLauncher);
  if (permissions.scripts)
    fake_for_scripts(deny);
  else
    deny.add(kForLauncherOrFaked);
  deny.add("fcntl", {is(1, F_SETPIPE_SZ)});
  constexpr unsigned kProcess = 0;  // The arguments of prlimit64.
  constexpr unsigned kNewLimit = 2;
  constexpr unsigned kOldLimit = 3;
  deny.add("prlimit64", {is_not(kProcess, 0)});
  deny.add("prlimit64", {is_not(kNewLimit, 0), is_not(kOldLimit, 0)});
  // Solutions ask for a large stack, which they have, and sanitizers give up if they cannot turn off core dumps, which
  // are off. The call only seems to work: a lower CPU limit would be a way to get SIGKILL.
  deny.add(kPretendSuccess, "prlimit64", {is(kProcess, 0), is_not(kNewLimit, 0), is(kOldLimit, 0)});
  // Descriptors are limited and watched by the table, so the threads of a process must share one.
  deny.add("clone", {masked(0, CLONE_THREAD | CLONE_FILES, CLONE_THREAD)});
  deny.add("close_range", {masked(2, CLOSE_RANGE_UNSHARE, CLOSE_RANGE_UNSHARE)});
  if (!permissions.files) deny.add(kForFiles);
  if (!permissions.processes) deny.add(kForProcesses);
}

Bpf fork_server_filter(uint64_t exec_password) {
  Rules deny{SCMP_ACT_ERRNO(EPERM), SCMP_ACT_ALLOW};
  deny_to_every_guest(deny, kSolution);
  deny_signals_to_launcher(deny);  // Its copies must be able to signal themselves.
  deny.add("clone", {masked(0, CLONE_THREAD | CLONE_PARENT, 0)});
  deny.add("execve", {is_not(3, exec_password)});
  return deny.compile();
}

Bpf guest_filter(Permissions permissions, Barriers barriers, std::optional<uint64_t> exec_password) {
  Rules deny{SCMP_ACT_ERRNO(EPERM), SCMP_ACT_ALLOW};
  deny_to_every_guest(deny, permissions);
  deny.add(kForLauncherAndForkServer);
  if (!permissions.scripts) deny.add("setsid");
  deny.add("prctl", {is(0, PR_SET_PDEATHSIG)});
  deny.add("prctl", {is(0, PR_SET_DUMPABLE)});
  deny.add("clone", {masked(0, CLONE_PARENT, CLONE_PARENT)});
  if (permissions.scripts && confines_signals(barriers))
    deny_signals_to_launcher(deny);
  else
    deny_signals_to_others(deny);
  if (!permissions.processes) {
    deny.add("clone", {masked(0, CLONE_THREAD, 0)});
    if (exec_password)
      deny.add("execve", {is_not(3, *exec_password)});
    else
      deny.add("execve");
  } else {
    // Time in which a tool is stopped is taken for the host's doing too. A child's exit sends a signal of its choice.
    deny.add("kill", {masked(1, kLow32, SIGSTOP)});
    deny.add("tgkill", {masked(2, kLow32, SIGSTOP)});
    for (const unsigned signal : std::initializer_list<unsigned>{SIGSTOP, SIGKILL})
      deny.add("clone", {masked(0, CSIGNAL, signal)});
  }
  return deny.compile();
}

}  // namespace

Filters::Filters(Barriers barriers) {
  check(::getrandom(&exec_password_, sizeof exec_password_, 0), "cannot get random bytes");
  exec_password_ |= 0x8000000080000000;  // Neither half can then be mistaken for `kOwnPid`.
  shared_ = shared_filter();
  for (const Permissions permissions : {kSolution, Permissions{.files = true}, kTool, kScript})
    by_permissions_[permissions] = guest_filter(permissions, barriers, exec_password_);
  fork_server_ = fork_server_filter(exec_password_);
  copy_ = guest_filter(kSolution, barriers, std::nullopt);
}

void Filters::install_shared() const { check(install_filter(shared_), "cannot install the seccomp filter"); }

}  // namespace sandbox
