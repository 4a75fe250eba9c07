#pragma once

#include <map>
#include <string>

#include "judge/language/language.hpp"

namespace judge {

/// What `{name}` stands for in a command. As a word of its own it becomes any number of words.
using Placeholders = std::map<std::string, Strings>;

Strings expand(const Strings& command, const Placeholders& values);

/// In the folders where toolchains are looked for.
std::optional<Path> look_for(const Path& tool);

bool is_installed(const Language& language);

/// A text that changes when the file does, or when the folder gains or loses an entry.
std::string version_of(const Path& path);

/// A language as it is installed on this machine.
struct Toolchain {
  /// Looks in the system's folders, not in PATH, where version managers put shims that need the user's home folder.
  /// Throws an InputError that names the package if a tool is missing.
  explicit Toolchain(const Language& definition);

  const Language& language;
  Placeholders placeholders;
  Strings compiler_grants, run_grants, environment;
  Strings linker_flags;  ///< They choose the first of the language's faster linkers that is installed.
  /// Names the first tool, and changes whenever the definition or the installed version does.
  std::string identity;
  /// Changes with what it is granted, as when a package comes or goes. That calls for a new self-test, and no more.
  Hash surroundings;
};

}  // namespace judge
