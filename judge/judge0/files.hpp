#pragma once

#include "judge/model/execution.hpp"
#include "judge/model/submission.hpp"

namespace judge::judge0 {

/// Its source, and what its archive holds beside that. Throws an InputError, in words that follow "the archive".
Files files_of(const Execution& execution);

}  // namespace judge::judge0
