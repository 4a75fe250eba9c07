// Runs commands under limits and reports facts. docs/sandbox.md tells how, and what the barriers keep out.
//
//   Sandbox sandbox{{.launcher = "build/libexec/judge/launcher", .launchers = 2}};
//   Folder folder = sandbox.folder();
//   folder.share(executable, "program");
//   Output output;
//   const Request request{.argv = {"./program"}, .folder = folder.path(), .limits = limits};
//   Report report = sandbox.run(request, Input{"1 2"}, output);
#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <limits>
#include <list>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <stop_token>
#include <vector>

#include "sandbox/ceiling.hpp"
#include "sandbox/delegation.hpp"
#include "sandbox/machine_turns.hpp"
#include "sandbox/process.hpp"
#include "sandbox/request.hpp"
#include "sandbox/scratch.hpp"
#include "sandbox/streams.hpp"

namespace sandbox {

struct Options {
  Path launcher;
  size_t launchers = 1;  ///< How many guests may run at once.
  /// The barriers to use if the host has them; the Landlock ABI is a cap.
  Barriers allowed{.namespaces = true, .landlock = std::numeric_limits<int>::max()};
  Path turns;  ///< `Turn::alone` extends to the other sandboxes that name this file or folder.
};

/// Thrown by a run whose stop token fired.
struct Cancelled : std::runtime_error {
  Cancelled() : std::runtime_error{"interrupted"} {}
};

struct Turn {
  std::stop_token stop;
  bool alone = false;  ///< Wait until no other guest runs, and keep them waiting.
};

/// How many processes the kernel has killed for lack of memory, on the whole machine.
int64_t kills_for_memory();

/// Safe to use from any number of threads: a run waits its turn for a launcher. Whatever a guest does is a report;
/// an exception means that the sandbox itself failed, and the next run starts afresh.
class Sandbox {
 public:
  /// Finds the barriers that pass a trial run. Throws, with the remedy, if there is none.
  explicit Sandbox(Options options);

  [[nodiscard]] Barriers barriers() const { return barriers_; }
  /// Why a barrier that was allowed is not in force, and what to do about it.
  [[nodiscard]] const std::vector<std::string>& missing_barriers() const { return missing_barriers_; }
  /// The cgroup that holds its launchers' ceilings, or why a delegated one is not in use.
  [[nodiscard]] const Delegation& branch() const { return branch_; }
  [[nodiscard]] size_t launchers() const { return options_.launchers; }

  /// From now on, the runs with that stop token are background runs, with so many launchers of their own. None of them
  /// starts while another run has `Turn::alone`, and that run waits for them only in their first three seconds.
  void set_apart(std::stop_token runs, size_t launchers);

  /// A new, empty folder for guests to run in.
  [[nodiscard]] Folder folder();

  Report run(const Request& request, const Input& input, const Output& output, const Turn& turn = {});
  /// With all of standard error in `errors`, which has the output's limit, and none of it in the report. If that is
  /// `output` itself, it gets both streams in the order of their writing.
  Report run_with_errors(const Request& request, const Input& input, const Output& output, const Output& errors,
                         const Turn& turn = {});
  /// Runs two guests, each one's output piped to the other's input.
  std::array<Report, 2> run_pair(const Request& first, const Request& second, const Turn& turn = {});

 private:
  class Slot;
  struct Queue {
    size_t slots = 0, taken = 0;
    std::list<const Slot*> waiting;
    std::chrono::steady_clock::time_point last_start;
    bool is_paused = false;  ///< None of its runs starts, because one of the other queue runs alone.
  };
  struct Launcher {
    std::optional<Ceiling> ceiling;  ///< Outlasts the process.
    std::optional<Process> process;
    Path forks_for;  ///< The folder of the program for which it may have a fork server.
  };

  [[nodiscard]] std::unique_ptr<Launcher> start_launcher();
  /// Null if a new one should be started. The caller holds the mutex.
  std::unique_ptr<Launcher> take_idle_launcher(const Path& forks_for);
  Report run_lone_guest(const Request& request, std::span<const int> descriptors, const Turn& turn);
  std::vector<Report> run_guests(std::vector<Request> guests, std::span<const int> descriptors, const Turn& turn);
  /// Puts the barriers in force and makes a trial run. Returns what went wrong, or an empty text if nothing did.
  std::string try_barriers(Barriers barriers);

  Options options_;
  Workspace workspace_;
  Delegation branch_;
  Process janitor_;
  MachineTurns machine_turns_{options_.turns};
  Barriers barriers_;
  std::vector<std::string> missing_barriers_;
  std::atomic<uint64_t> folders_made_ = 0, launchers_started_ = 0;
  std::once_flag has_fork_library_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::vector<std::unique_ptr<Launcher>> idle_;  ///< The last used last.
  Queue foreground_{.slots = options_.launchers}, background_;
  std::optional<std::stop_token> background_runs_;
};

}  // namespace sandbox
