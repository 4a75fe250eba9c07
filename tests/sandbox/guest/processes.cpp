#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <thread>

#include "tests/sandbox/guest/acts.hpp"

namespace guest {
namespace {

void start_child(const Arguments&) {
  if (must(::fork()) == 0) ::_exit(0);
  must(::wait(nullptr));
}

void leave_child() {
  if (must(::fork()) == 0) wait_to_be_ended();
}

void wait_with_child(const Arguments&) {
  leave_child();
  wait_to_be_ended();
}

void leave_session(const Arguments&) {
  if (must(::fork()) == 0) ::_exit(::setsid() < 0 && ::setpgid(0, 0) < 0 ? errno : 0);
  int status = 0;
  must(::wait(&status));
  ::_exit(WEXITSTATUS(status));
}

void hold_threads(const Arguments& count) {
  for (int i = 0; i < count.number(0); ++i) std::thread{::sleep, 90}.detach();
  ::usleep(static_cast<useconds_t>(count.number(1)) * 1000);
}

void pause_and_go_on(const Arguments&) { std::puts(std::system("pause") == 0 ? "paused" : "went on"); }

void signal_by_descriptor(const Arguments& pid) {
  must(::syscall(SYS_pidfd_send_signal, must(::syscall(SYS_pidfd_open, pid.number(0), 0)), SIGCONT, nullptr, 0));
}

void kill_self_by_timer(const Arguments&) {
  sigevent event{};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = SIGKILL;
  timer_t timer{};
  must(::timer_create(CLOCK_MONOTONIC, &event, &timer));
  const itimerspec soon{.it_value = {0, 1}};
  must(::timer_settime(timer, 0, &soon, nullptr));
  ::sleep(10);
}

void limit(const Arguments& pid) {
  const rlimit none{};
  must(::prlimit(pid.number(0), RLIMIT_CORE, &none, nullptr));
}

/// Prints the limits that it then has.
void change_own_limits(const Arguments&) {
  const rlimit none{};
  const rlimit endless{RLIM_INFINITY, RLIM_INFINITY};
  must(::setrlimit(RLIMIT_CORE, &none));
  must(::setrlimit(RLIMIT_CPU, &none));
  must(::setrlimit(RLIMIT_STACK, &endless));
  rlimit core{};
  rlimit cpu{};
  rlimit stack{};
  must(::getrlimit(RLIMIT_CORE, &core));
  must(::getrlimit(RLIMIT_CPU, &cpu));
  must(::getrlimit(RLIMIT_STACK, &stack));
  std::printf("core %lu, cpu %lu, stack %lu", core.rlim_max, cpu.rlim_max, stack.rlim_max);
}

void swap_own_limit(const Arguments&) {
  const rlimit none{};
  rlimit before{};
  must(::prlimit(0, RLIMIT_MEMLOCK, &none, &before));
}

void pin(const Arguments& pid) {
  cpu_set_t cores;
  must(::sched_getaffinity(0, sizeof cores, &cores));
  must(::sched_setaffinity(pid.number(0), sizeof cores, &cores));
}

void set_policy(const Arguments& pid_and_policy) {
  const sched_param no_priority{};
  must(::sched_setscheduler(pid_and_policy.number(0), pid_and_policy.number(1), &no_priority));
}

// They end at once, but count until they are waited for.
void start_children(const Arguments& count) {
  for (int i = 0; i < count.number(0); ++i)
    if (must(::fork()) == 0) ::_exit(0);
}

void signal_by_child(const Arguments& signal) {
  if (must(::syscall(SYS_clone, signal.number(0), 0, 0, 0, 0)) == 0) ::_exit(0);
}

}  // namespace

Acts process_acts() {
  using A = const Arguments&;
  return {{"exit", [](A a) { ::_exit(a.number(0)); }},
          {"abort", [](A) { std::abort(); }},
          {"wait", [](A) { wait_to_be_ended(); }},
          {"fork", start_child},
          {"start-children", start_children},
          {"exec", [](A) { must(::execl("./guest", "guest", "exit", "0", nullptr)); }},
          {"system", pause_and_go_on},
          {"leave-child", [](A) { leave_child(); }},
          {"wait-with-child", wait_with_child},
          {"leave-session", leave_session},
          {"hold-threads", hold_threads},
          {"clone3", [](A) { must(::syscall(SYS_clone3, nullptr, 0)); }},
          {"clear-death-signal", [](A) { must(::prctl(PR_SET_PDEATHSIG, 0)); }},
          {"kill-self", [](A) { must(::kill(::getpid(), SIGKILL)); }},
          {"kill-own-thread", [](A) { must(::tgkill(::getpid(), ::gettid(), SIGKILL)); }},
          {"stop-self", [](A) { must(::kill(::getpid(), SIGSTOP)); }},
          {"stop-own-thread", [](A) { must(::tgkill(::getpid(), ::gettid(), SIGSTOP)); }},
          {"signal-by-child", signal_by_child},
          {"kill-self-by-timer", kill_self_by_timer},
          // SIGCONT would do no harm even if the id meant another process.
          {"kill", [](A a) { must(::kill(a.number(0), SIGCONT)); }},
          {"tgkill", [](A a) { must(::tgkill(a.number(0), a.number(0), SIGCONT)); }},
          {"tkill", [](A a) { must(::syscall(SYS_tkill, a.number(0), SIGCONT)); }},
          {"sigqueue", [](A a) { must(::sigqueue(a.number(0), SIGCONT, {})); }},
          {"pidfd-signal", signal_by_descriptor},
          {"setown", [](A a) { must(::fcntl(STDIN_FILENO, F_SETOWN, a.number(0))); }},
          {"prlimit", limit},
          {"change-own-limits", change_own_limits},
          {"swap-own-limit", swap_own_limit},
          {"renice", [](A a) { must(::setpriority(PRIO_PROCESS, static_cast<id_t>(a.number(0)), 19)); }},
          {"set-policy", set_policy},
          {"pin", pin}};
}

}  // namespace guest
