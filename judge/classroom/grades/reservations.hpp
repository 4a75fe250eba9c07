#pragma once

#include "judge/model/batch.hpp"

namespace judge {

/// Reasons to doubt that a student's graded work is all that they handed in, or that it is theirs.
struct Reservations {
  bool unclear = false;                  ///< Some of their hand-in could not be graded.
  bool may_have_unmatched_work = false;  ///< A hand-in that matched nobody for sure may be theirs.
  std::optional<Doubt> doubt;            ///< Their own hand-in matched nobody for sure.

  /// Then a problem without work is no zero.
  [[nodiscard]] bool work_may_be_missing() const { return unclear || may_have_unmatched_work; }
  /// To stand beside the grade, wherever it shows. `complete` says that there is work for every problem.
  [[nodiscard]] Strings notes(bool complete) const;
};

/// By user, for the students of one batch or one assignment.
std::map<std::string, Reservations> reservations_about(const std::vector<Student>& students,
                                                       const std::vector<Doubt>& doubts);

/// "may be s1 or s2", or that they are on no roster.
std::string doubt_text(const Doubt& doubt);

}  // namespace judge
