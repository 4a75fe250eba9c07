#pragma once

#include <cstdint>

#include "judge/cli/context.hpp"

namespace judge::cli {

struct Command {
  std::string name;  ///< One word, or two.
  /// As the help shows them. `[X]` is optional and `X...` repeats; the count is checked by this.
  std::string operands;
  std::string summary;
  std::string details;
  Strings examples;
  Options options;
  Exit (*run)(Context&);
};
using Commands = std::vector<Command>;

// Each is in the file of its name.
Command submit_command();
Command grade_command();
Command verdicts_command();
Command show_command();
Commands problem_commands();
Command doctor_command();

/// Shared by the commands that take a PROBLEM into the course.
inline Option replace_option() { return {"replace", "", "let the problem take over an id that a different one has"}; }

}  // namespace judge::cli
