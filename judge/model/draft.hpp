#pragma once

#include <optional>
#include <string>

#include "judge/model/submission.hpp"

namespace judge {

/// What a user last wrote into a problem's form. Nobody else sees it, and it is never judged.
struct Draft {
  std::string source, language;
  std::string input;                     ///< Their own, for a trial.
  std::optional<SubmissionId> based_on;  ///< The submission whose code it began as.
  Time saved_at;
};

}  // namespace judge
