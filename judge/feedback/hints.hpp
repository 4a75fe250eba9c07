// Hints, each only on evidence. From a run on a hidden test they quote nothing.
#pragma once

#include "judge/language/layout.hpp"

namespace judge {

Strings compile_hints(const std::string& message);

struct Evidence {
  Verdict verdict;
  std::string output, answer, errors;
  bool exited_with_code = false;
  bool hidden = false;
};

Strings run_hints(const Evidence& run, Syntax syntax, const Layout& layout);

}  // namespace judge
