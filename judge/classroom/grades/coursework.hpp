#pragma once

#include "judge/classroom/grades/reservations.hpp"
#include "judge/model/grade.hpp"

namespace judge {

/// All that one student has for one assignment.
struct Coursework {
  User user;
  std::vector<ListedSubmission> submissions;
  std::vector<Decision> decisions;  ///< Oldest first.
  Reservations reservations;
  std::vector<PublishedMark> published;
  int64_t slip_days = 0;    ///< Those that earlier assignments have left, as far as this one takes them.
  Strings marking_batches;  ///< Batches whose site marks late work, so unmarked work was in time.
  /// A key for each submission's files. Only a limit on attempts needs it, so that work imported twice counts once.
  std::map<SubmissionId, std::string> contents;
  /// These are not in `submissions`. Withdrawn work of a batch is there instead, as it is still to be judged.
  std::vector<ListedSubmission> withdrawn;
};

}  // namespace judge
