#pragma once

#include "judge/files/io.hpp"
#include "judge/model/judgement.hpp"
#include "judge/model/rules.hpp"

namespace judge {

struct Compared {
  Verdict verdict = Verdict::AC;  ///< AC, WA or PE.
  std::optional<Difference> difference;
  std::string message;  ///< Where a difference does not say it.
};

/// Compares bytes. It takes constant memory, except to search the output or to find prompts.
Compared compare(const Fd& answer, const Fd& output, const Comparison& how);

}  // namespace judge
