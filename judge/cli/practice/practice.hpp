// What `judge test` and `judge stress --reference` share.
#pragma once

#include "judge/cli/context.hpp"
#include "judge/service/practice/practice.hpp"

namespace judge::cli {

Options practice_options();

/// All operands are the program's files.
Practice practice_from(Context& context, const Languages& languages);

}  // namespace judge::cli
