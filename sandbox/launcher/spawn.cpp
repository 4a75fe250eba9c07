// The child shares the launcher's memory until its exec, so everything is prepared before the clone: the child
// neither allocates nor throws, and on failure leaves its step and errno in the plan.
#include "sandbox/launcher/spawn.hpp"

#include <linux/capability.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <tuple>

#include "sandbox/argv.hpp"
#include "sandbox/fork_server/protocol.hpp"
#include "sandbox/launcher/own_filter.hpp"
#include "sandbox/launcher/usage.hpp"

namespace sandbox {
namespace {

constexpr int kCannotStart = 126;  // As a shell exits then.

struct ResourceLimit {
  __rlimit_resource resource;
  rlim_t value;
};

struct Plan {
  const View& view;
  const char* folder;
  Connections connections;
  std::vector<char*> argv, environment;
  std::vector<ResourceLimit> limits;
  std::optional<Ruleset> ruleset;
  Bpf filter;
  uint64_t exec_password;
  pid_t launcher = ::getpid();

  Micros setup_cpu{};
  const char* failed_step = nullptr;
  int error = 0;
};

std::vector<ResourceLimit> resource_limits(const Request& request, const Barriers& barriers) {
  using std::chrono::seconds;
  // The stack outlasts the memory limit a little, so that endless recursion meets the limit first.
  constexpr rlim_t kStackMargin = 4 << 20;
  constexpr rlim_t kToolDescriptors = 512;
  constexpr seconds kCpuMargin{2};  // The kernel steps in only if the watch fails.
  const Limits& limits = request.limits;
  std::vector<ResourceLimit> all{
      {RLIMIT_CPU, static_cast<rlim_t>((std::chrono::ceil<seconds>(limits.cpu) + kCpuMargin).count())},
      {RLIMIT_STACK, limits.stack ? limits.stack : limits.memory + kStackMargin},
      {RLIMIT_FSIZE, limits.file_size + 1},  // One more byte shows that the limit was passed.
      {RLIMIT_NOFILE, request.permissions.processes ? kToolDescriptors : kMaxDescriptors},
      {RLIMIT_CORE, 1},  // Unlike 0, this also stops dumps that are piped to a crash reporter.
      {RLIMIT_SIGPENDING, 1024},
      {RLIMIT_MEMLOCK, 0}};
  // Outside a user namespace, this would count all that the user runs.
  if (barriers.namespaces) all.push_back({RLIMIT_NPROC, kThreadCeiling});
  for (ResourceLimit& limit : all) {
    rlimit inherited{};
    check(::getrlimit(limit.resource, &inherited), "cannot read a resource limit");
    limit.value = std::min(limit.value, inherited.rlim_max);
  }
  return all;
}

int volunteer_for_oom_killer() {
  const Fd score{::open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC)};
  if (!score) return -1;
  constexpr std::string_view kKillFirst = "1000";
  return static_cast<int>(::write(score.get(), kKillFirst.data(), kKillFirst.size()));
}

int enter_view(const Plan& plan) {
  if (plan.view.root) {
    if (::setns(plan.view.root->mounts.get(), CLONE_NEWNS) < 0) return -1;
    // Two guests of one user namespace could open each other's files through /proc.
    if (plan.connections.paired && ::unshare(CLONE_NEWUSER) < 0) return -1;
  }
  return ::chdir(plan.folder);
}

int enforce_landlock(const Plan& plan) {
  if (!plan.ruleset) return 0;
  // Behind the namespace barrier, /proc hides the processes of others. A fork server's copies narrow it themselves.
  const char* visible = plan.view.root || plan.connections.fork_socket >= 0 ? "/proc" : "/proc/self";
  const Permit proc{.target = Fd{::open(visible, O_PATH | O_CLOEXEC)}, .is_folder = true, .access = Access::Read};
  if (!proc.target || plan.ruleset->allow(proc) != 0) return -1;
  return plan.ruleset->enforce();
}

// The launcher's own 0 to 2 are always open, so no stream is overwritten before it is copied.
int connect_streams(const Plan& plan) {
  const Connections& connections = plan.connections;
  for (size_t target = 0; target < connections.streams.size(); ++target)
    if (::dup2(connections.streams[target], static_cast<int>(target)) < 0) return -1;
  if (connections.fork_socket < 0) return 0;
  if (::dup2(connections.fork_socket, kForkSocket) < 0) return -1;
  return ::fcntl(kForkSocket, F_SETFD, 0);  // It may have had that number already.
}

int apply_limits(const Plan& plan) {
  for (const auto& [resource, value] : plan.limits) {
    const rlimit limit{.rlim_cur = value, .rlim_max = value};
    if (::setrlimit(resource, &limit) < 0) return -1;
  }
  return 0;
}

int drop_capabilities() {
  __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3, .pid = 0};
  std::array<__user_cap_data_struct, 2> none{};
  return static_cast<int>(::syscall(SYS_capset, &header, none.data()));
}

int die_with_launcher(const Plan& plan) {
  if (::prctl(PR_SET_PDEATHSIG, SIGKILL) != 0) return -1;
  const bool has_died_already = ::getppid() != plan.launcher;
  return has_died_already ? -1 : 0;
}

/// A file that a tool made may be no program, or name a loader that does not exist. That is a fact about the guest.
void exit_if_file_is_at_fault(const char* program) {
  constexpr std::array kFaultsOfTheFile{ENOEXEC, ENOENT, EACCES,  ELIBBAD, EINVAL,
                                        EIO,     EISDIR, ENOTDIR, ELOOP,   ENAMETOOLONG};
  constexpr std::string_view kComplaint = "the file is not a program that can be started\n";
  const int error = errno;
  const bool is_in_guests_folder = program[0] != '/';
  if (is_in_guests_folder && std::ranges::count(kFaultsOfTheFile, error) > 0 && ::access(program, X_OK) == 0) {
    std::ignore = ::write(STDERR_FILENO, kComplaint.data(), kComplaint.size());
    ::_exit(kCannotStart);
  }
  errno = error;
}

int become_guest(void* argument) {
  Plan& plan = *static_cast<Plan*>(argument);
  const auto step = [&](const char* name, long result) {
    if (result >= 0) return;
    plan.failed_step = name;
    plan.error = errno;
    ::_exit(1);
  };
  // A session is the scheduler's unit of fairness: a guest with many threads cannot crowd out its neighbour.
  step("cannot start a session for", ::setsid());
  step("cannot adjust the OOM score of", volunteer_for_oom_killer());  // While /proc is still writable.
  step("cannot enter the folder of", enter_view(plan));
  step("cannot enforce Landlock on", enforce_landlock(plan));
  step("cannot connect the streams of", connect_streams(plan));
  step("cannot limit", apply_limits(plan));  // After the last step that opens a descriptor.
  step("cannot drop the capabilities of", drop_capabilities());
  step("cannot set the parent-death signal of", die_with_launcher(plan));  // A change of credentials would clear it.
  step("cannot filter", install_for_self(plan.filter));                    // It forbids the steps above.
  plan.setup_cpu = read_clock(CLOCK_THREAD_CPUTIME_ID);
  ::syscall(SYS_execve, plan.argv[0], plan.argv.data(), plan.environment.data(), plan.exec_password);
  exit_if_file_is_at_fault(plan.argv[0]);
  step("cannot run", -1);
  return 1;
}

}  // namespace

Spawned spawn(const Request& request, const View& view, const Filters& filters, const Connections& connections) {
  std::vector<std::string> argv = request.argv;
  std::vector<std::string> environment = request.environment;
  Plan plan{.view = view,
            .folder = request.folder.c_str(),
            .connections = connections,
            .argv = pointers_to(argv),
            .environment = pointers_to(environment),
            .limits = resource_limits(request, view.barriers),
            .ruleset = ruleset_for(view),
            .filter = connections.fork_socket < 0 ? filters.of(request.permissions) : filters.of_fork_server(),
            .exec_password = filters.exec_password()};

  alignas(16) static std::array<char, 1 << 16> stack;
  int pidfd = -1;
  const pid_t pid = check(
      ::clone(become_guest, stack.data() + stack.size(), CLONE_VM | CLONE_VFORK | CLONE_PIDFD | SIGCHLD, &plan, &pidfd),
      "cannot start a process");
  Spawned spawned{.pid = pid, .ended = Fd{pidfd}, .cpu_correction = -plan.setup_cpu};
  if (plan.failed_step) {
    ::waitpid(pid, nullptr, 0);
    throw_system_error(plan.error, plan.failed_step, argv.at(0));
  }
  return spawned;
}

}  // namespace sandbox
