// What /proc tells about the processes that a command has started.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace judge::test {

struct Descendant {
  pid_t pid = 0;
  std::string name;     ///< Its executable's.
  std::string started;  ///< Tells it from a later process with the same id.

  /// False for a zombie.
  [[nodiscard]] bool is_alive() const;
};

/// The living children of a process, their children, and so on.
std::vector<Descendant> descendants_of(pid_t ancestor);

}  // namespace judge::test
