#pragma once

#include "judge/files/io.hpp"
#include "judge/model/judgement.hpp"
#include "judge/model/rules.hpp"

namespace judge {

struct Compared {
  Verdict verdict = Verdict::AC;  ///< AC, WA or PE.
  std::optional<Difference> difference;
};

/// Compares bytes, in constant memory.
Compared compare(const Fd& answer, const Fd& output, const Comparison& how);

}  // namespace judge
