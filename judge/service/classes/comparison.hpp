// Looking for copied code among stored submissions.
#pragma once

#include "judge/service/classes/earlier_work.hpp"

namespace judge {

/// The submissions to compare, with their files.
struct WorkToCompare {
  std::vector<Submission> chosen;
  std::vector<Submission> others;  ///< Compared with the chosen ones, and not with each other.
  Messages warnings;

  /// It points into both.
  [[nodiscard]] Comparable with(const EarlierWork& earlier) const;
};

/// Each user's latest, unless the filter picks their best. If it names a user or a submission, that is chosen, and
/// compared with all that the rest of the filter finds.
WorkToCompare read_work_to_compare(Backend& backend, Filter filter);

}  // namespace judge
