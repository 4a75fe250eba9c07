// The test's side of the barriers: its programs, and the processes and files that it has caused.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "sandbox/fd.hpp"

namespace sandbox::test {

using Words = std::vector<std::string>;

/// This suite's own $TMPDIR. It holds copies of `launcher`, `guest` and `sanitized` that any user can run.
Path stage();
/// What sandboxes have in there.
std::vector<Path> workspaces();

/// Whether guests run as another user than the tests.
bool guests_are_nobody();
/// Makes a tree the property of the guests' user, so that only the sandbox keeps them from it.
void give_to_guests(const Path& tree);

/// The guest program without a sandbox, but as the same user: the control for a denial. Destroying it ends it.
class Unconfined {
 public:
  /// Descriptors that are not given are fresh files.
  explicit Unconfined(Words act, const Path& folder = stage(), int input = -1, int output = -1, int errors = -1);
  Unconfined(const Unconfined&) = delete;
  Unconfined& operator=(const Unconfined&) = delete;
  ~Unconfined();

  [[nodiscard]] pid_t pid() const { return pid_; }
  /// Its exit code, or minus the signal that ended it.
  int wait();

 private:
  pid_t pid_;
};

/// All living processes below this one, parents first. Orphans are among them, since `main` adopts those.
std::vector<pid_t> descendants();
/// Those that are guests and have said that they are waiting.
std::vector<pid_t> waiting_guests();
/// Waits until there are that many, and returns them; or fewer, after a minute.
std::vector<pid_t> await_guests(size_t count);

std::string proc_file(pid_t pid, const std::string& name);
/// Throws unless that is a descendant too, so that no test can signal a process which it did not start.
pid_t parent_of(pid_t pid);

}  // namespace sandbox::test
