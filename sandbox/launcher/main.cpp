// The sandbox's helper program. `Sandbox` starts it with a socket as standard input, in one of two parts:
//
//   janitor WORKSPACE CGROUP|-                              waits for the socket to close, then removes both
//   launcher WORKSPACE CGROUP|- namespaces|- ABI nobody|-   runs guests on order
//
// A launcher is two processes. The keeper prepares the barriers, forks, and from then on only waits, so that someone is
// left to end the guests if the other is killed. The other serves orders; with namespaces it is their pid 1.
// It is single-threaded and holds no test data, because a guest's peak memory starts from that of its parent.
#include <sys/wait.h>

#include <csignal>
#include <string>
#include <thread>
#include <vector>

#include "sandbox/cgroup.hpp"
#include "sandbox/channel.hpp"
#include "sandbox/delegation.hpp"
#include "sandbox/launcher/confine.hpp"
#include "sandbox/launcher/runner.hpp"
#include "sandbox/launcher/usage.hpp"
#include "sandbox/scratch.hpp"

namespace sandbox {
namespace {

// Whoever cleans up must outlast a signal that is sent to all of the judge's processes.
void ignore_requests_to_end() {
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) std::signal(signal, SIG_IGN);
}

int janitor(const Channel& owner, const Path& workspace, const Path& cgroup) {
  using namespace std::chrono_literals;
  ignore_requests_to_end();
  while (owner.receive_order()) continue;  // Until the socket closes.
  if (!cgroup.empty()) remove_cgroup(cgroup);
  // If the owner was killed, a compiler may go on creating files for a moment.
  constexpr int kAttempts = 100;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    if (remove_tree(workspace)) break;
    std::this_thread::sleep_for(20ms);
  }
  if (!cgroup.empty()) close_branch(cgroup);
  return 0;
}

int keeper(pid_t launcher) {
  ignore_requests_to_end();
  TEMP_FAILURE_RETRY(::waitpid(launcher, nullptr, 0));
  do {
    for (const pid_t orphan : children_of(::getpid())) ::kill(orphan, SIGKILL);
  } while (::wait(nullptr) > 0);
  return 0;
}

int launcher(const Channel& owner, const Path& workspace, const Path& cgroup, Barriers barriers, bool become_nobody) {
  if (!cgroup.empty()) write_control(cgroup / "cgroup.procs", "0");  // 0 stands for the writer.
  if (become_nobody) drop_root();
  if (barriers.namespaces) enter_namespaces();
  adopt_orphans();
  const pid_t child = check(::fork(), "cannot fork the launcher");
  if (child != 0) {
    ::close(owner.descriptor());
    return keeper(child);
  }
  if (barriers.namespaces) mount_own_proc();
  adopt_orphans();
  prepare_inheritance();
  Runner runner{workspace, barriers, owner.descriptor()};
  owner.send_answer({});  // Ready.

  while (true) {
    runner.await_order();
    std::optional<Order> order = owner.receive_order();
    if (!order) break;
    const bool is_cancellation = order->guests.empty();  // Of a run that has ended by now.
    if (!is_cancellation) owner.send_answer({.reports = runner.run(*order)});
  }
  return 0;
}

/// `words` are the arguments, as at the top of this file.
int run_part(const Channel& owner, const std::vector<std::string>& words) {
  constexpr int kBadUsage = 2;
  if (words.size() < 3) return kBadUsage;
  const Path workspace = words[1];
  const Path cgroup = words[2] == "-" ? "" : words[2];
  if (words[0] == "janitor") return janitor(owner, workspace, cgroup);
  if (words.size() != 6) return kBadUsage;
  const Barriers barriers{.namespaces = words[3] == "namespaces", .landlock = std::stoi(words[4])};
  const bool become_nobody = words[5] == "nobody";
  return launcher(owner, workspace, cgroup, barriers, become_nobody);
}

}  // namespace
}  // namespace sandbox

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const sandbox::Channel owner{sandbox::Fd{STDIN_FILENO}};
  try {
    return sandbox::run_part(owner, words);
  } catch (const std::system_error& error) {
    owner.send_answer({.failure = error.what(), .failure_errno = error.code().value()});
    return 1;
  } catch (const std::exception& error) {
    owner.send_answer({.failure = error.what()});
    return 1;
  }
} catch (const std::exception&) {
  return 1;  // The owner is gone.
}
