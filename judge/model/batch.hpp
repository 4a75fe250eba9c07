#pragma once

#include <functional>
#include <string>
#include <vector>

#include "judge/model/submission.hpp"

namespace judge {

struct Skipped {
  std::string path, reason;

  bool operator==(const Skipped&) const = default;
};

/// A class's work, ready to be graded.
struct Batch {
  /// A batch that the teacher named goes on under that name. One without is an earlier batch only if it holds the very
  /// same work, and otherwise gets a new name that starts with the suggested one.
  std::optional<std::string> name;
  std::string suggested_name = "batch";
  std::vector<Entry> entries;
  std::vector<Skipped> skipped;
};

struct GradedBatch {
  std::string name;
  std::vector<Submission> submissions;  ///< The one that counts for each student and problem.
  std::vector<Skipped> skipped;
};

struct BatchProgress {
  std::string name;
  Time created_at;
  size_t done = 0, total = 0;
};

using OnProgress = std::function<void(size_t done, size_t total)>;

}  // namespace judge
