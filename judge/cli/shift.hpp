#pragma once

#include "judge/cli/arguments.hpp"
#include "judge/model/period.hpp"

namespace judge::cli {

inline Option shift_option() { return {"shift", "TIME", "how much later the dates are, like 26w"}; }
/// What --shift says. It is required.
Period shift_from(const Arguments& arguments);

}  // namespace judge::cli
