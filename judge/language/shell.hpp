// Shell lines, as teachers write them.
#pragma once

#include "judge/model/text.hpp"

namespace judge {

/// The language whose toolchain has a shell and the system's programs.
inline constexpr const char* kShellLanguage = "coursework-shell";

/// With quotes and backslashes, and no expansion. Throws an InputError if a quote is not closed.
Strings split_as_shell(const std::string& line);

/// The reverse.
std::string quoted_for_shell(const Strings& words);

/// Whether a line is only a program and its arguments, so that it needs no shell.
bool is_simple_command(const std::string& line);

}  // namespace judge
