// Starts a trusted program, with no sandbox around it.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "sandbox/fd.hpp"

namespace sandbox {

struct Subprocess {
  Path program;                          ///< Not looked up in PATH.
  std::vector<std::string> arguments;    ///< Those after the program's name.
  std::vector<std::string> environment;  ///< All of it, as NAME=VALUE.
  Path folder = ".";
  int input = -1, output = -1, errors = -1;  ///< Open descriptors, which stay the caller's.
};

/// The child gets a session of its own, no blocked or ignored signal, and no descriptor but its three streams. It runs
/// on until it ends by itself, and the caller must reap it. Any thread may call this. Throws a std::system_error that
/// names the program if it cannot be started, and then leaves no child.
[[nodiscard]] pid_t start_subprocess(Subprocess subprocess);

}  // namespace sandbox
