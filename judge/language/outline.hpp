#pragma once

#include <string>
#include <string_view>

#include "judge/language/language.hpp"

namespace judge {

/// What a source says about its place in a program.
struct Outline {
  bool has_main = false;
  Strings uses;  ///< The files that it includes, or the modules that it imports.

  // Java only.
  std::string package, public_class;
  std::string main_class;  ///< As `java` wants it, with its package.
};

Outline outline_of(std::string_view source, Syntax syntax);

}  // namespace judge
