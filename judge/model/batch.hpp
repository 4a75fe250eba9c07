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
  std::string name;
  /// A batch that the teacher named goes on under that name. Otherwise the name is only a suggestion, and the batch
  /// is an earlier one only if it holds the very same work.
  bool named = false;
  std::vector<Entry> entries;
  std::vector<Skipped> skipped;
};

struct GradedBatch {
  std::string name;
  std::vector<Submission> submissions;  ///< The one that counts for each student and problem.
  std::vector<Skipped> skipped;
};

using OnProgress = std::function<void(size_t done, size_t total)>;

}  // namespace judge
