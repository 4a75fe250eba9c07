// What goes into the sandbox and what comes out. A report holds facts; nothing here knows of verdicts.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace sandbox {

using Micros = std::chrono::microseconds;

/// The two independent barriers. Seccomp is always on.
struct Barriers {
  bool namespaces = false;
  int landlock = 0;  ///< The Landlock ABI in use, or 0 for none.

  bool operator==(const Barriers&) const = default;
};

/// What a guest may do beyond computing, starting threads and reading its files. Each needs those above it.
struct Permissions {
  bool files = false;      ///< Create and remove files in its folder, if it has scratch space.
  bool processes = false;  ///< Start processes and other programs.
  /// What shell scripts and build tools take for granted: signalling its own processes, where the barriers keep all
  /// others out of reach, and the seeming success of calls like `chmod`. Not for a guest in a pair.
  bool scripts = false;

  auto operator<=>(const Permissions&) const = default;
};

inline constexpr Permissions kSolution{};
inline constexpr Permissions kTool{.files = true, .processes = true};  ///< A compiler or a checker.
inline constexpr Permissions kScript{.files = true, .processes = true, .scripts = true};

/// What the owner needs to find in the folder after a run with scratch space. More may be there.
enum class Leavings : uint8_t { NewFiles, AllChanges, Nothing };

inline constexpr int kMaxThreads = 64;
inline constexpr int kThreadCeiling = 4 * kMaxThreads;  ///< Where the kernel can refuse more, it does so here.

struct Limits {
  Micros cpu{};
  Micros wall{};  ///< Time spent waiting for a core is not counted, up to `kStarvedWallFactor` times this.
  /// Time in which all of its threads sleep, and none waits for a core or the disk or has been stopped. 0 is no limit.
  Micros idle{};
  uint64_t memory = 0;             ///< Resident bytes, page tables included.
  uint64_t stack = 0;              ///< Bytes; 0 stands for all of the memory.
  uint64_t file_size = 0;          ///< Bytes of standard output, and of any one file.
  uint64_t scratch = 0;            ///< Bytes that it may add to its folder; with 0 the folder is read-only.
  uint64_t threads = kMaxThreads;  ///< Over all of its processes, and well below `kThreadCeiling`.

  bool operator==(const Limits&) const = default;
};

inline constexpr int kStarvedWallFactor = 10;
inline constexpr uint64_t kUnlimitedStack = UINT64_MAX;  ///< Only the limit on memory then bounds it.
inline constexpr int kMaxDescriptors = 64;
inline constexpr int kMaxScratchEntries = 4096;
inline constexpr int kMaxScratchDepth = 64;
inline constexpr size_t kErrorsKept = 16384;

struct Request {
  Permissions permissions;
  std::vector<std::string> argv;  ///< The first is a path, absolute or from the folder.
  std::vector<std::string> environment;
  std::string folder;               ///< The working directory: a `Folder` of this sandbox.
  std::vector<std::string> grants;  ///< Files and folders of the host that the guest may read and run.
  std::string writable_file;        ///< An existing file in the folder that the guest may write, if any.
  Limits limits;
  Leavings leavings = Leavings::NewFiles;
  int approving_exit = 0;  ///< In a pair: ending first in any other way than with this exit code ends the partner.
  /// In a pair: it outlives such an end of its partner, and sees the end of its input only once it has gone idle. If it
  /// ends before that, it counts as first, since nothing that it did followed from the partner's end.
  bool patient = false;
  /// It may be a copy of a fork server, which later runs of the very same request share. Only for a lone solution with
  /// a read-only folder, whose command is an interpreter of the host: that is trusted until it opens a file in the
  /// folder.
  bool may_fork = false;
  std::vector<std::string> fork_imports;  ///< Modules of its library that a Python fork server imports for its copies.

  bool operator==(const Request&) const = default;
};

/// Why a guest was ended. `Scratch` also marks one that ended by itself and left more in its folder than it may.
/// `OwnProcess` is a SIGKILL from a process that it had started.
enum class Kill : uint8_t { None, Cpu, Wall, Idle, Memory, Output, Scratch, Threads, Partner, Cancelled, OwnProcess };

struct Report {
  int exit_code = 0;
  int signal = 0;  ///< The signal that ended the guest, or 0 if it exited.
  Kill killed = Kill::None;
  Micros cpu{}, wall{};
  uint64_t peak_memory = 0;
  uint64_t output_size = 0;
  bool ended_first = false;  ///< In a pair.
  bool forked = false;       ///< Its time then includes that of the server's start.
  std::string errors;  ///< Standard error: its start and its end, `kErrorsKept` bytes in all, and a mark at the cut.

  [[nodiscard]] bool succeeded() const { return killed == Kill::None && signal == 0 && exit_code == 0; }
};

}  // namespace sandbox
