// What a problem needs of the machine that judges it. Something that is missing must never look like a student's fault.
#pragma once

#include "judge/language/judgehost.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/reports.hpp"
#include "judge/model/revision.hpp"

namespace judge {

/// Its message names the package to install.
struct NotInstalled : InputError {
  explicit NotInstalled(const std::string& text) : InputError{text, Refusal::BrokenProblem} {}
};

/// Throws a NotInstalled unless this machine has the problem's framework and prerequisites. It is cheap.
void require_installed(Judgehost& judgehost, const Revision& revision);

/// Those of them that this machine has.
Prerequisites installed_among(Prerequisites prerequisites);

struct JunitJars {
  bool is_jupiter = false;  ///< JUnit 5.
  Strings jars;             ///< Of this machine. None if the problem brings JUnit among its libraries.
};

JunitJars junit_of(Judgehost& judgehost, const Revision& revision);

std::vector<OptionalTool> optional_tools();

}  // namespace judge
