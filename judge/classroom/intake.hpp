#pragma once

#include "judge/language/language.hpp"
#include "judge/model/batch.hpp"

namespace judge {

struct IntakeOptions {
  const Languages& languages;
  Strings problems;     ///< The ids that files may be for.
  bool chosen = false;  ///< The teacher named them, so with only one, every file is for that.
};

/// Finds who handed in what: STUDENT/PROBLEM.ext, STUDENT/PROBLEM/any.ext, or STUDENT.ext for one chosen problem.
/// Every file ends up in an entry or among the skipped.
Batch read_class(const Path& folder, const IntakeOptions& options);

}  // namespace judge
