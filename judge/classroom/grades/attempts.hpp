// What judging and the assignment's policy make of a student's submissions to one problem, before any adjustment.
#pragma once

#include "judge/classroom/grades/coursework.hpp"

namespace judge {

/// A submission that can count.
struct Candidate {
  const Submission* submission = nullptr;
  int64_t number = 0;  ///< Among the attempts, from 1.
  bool late = false;
  double penalty_percent = 0;
  std::optional<double> share;  ///< Of the problem's points, before the penalty. Empty without a score.
  bool kept = false;            ///< The share is a published mark that the teacher has kept, and the marks by staff.

  /// After the penalty. Without a score, the most that it could come to.
  [[nodiscard]] double worth() const { return share.value_or(1) * (100 - penalty_percent) / 100; }
};

struct Attempts {
  std::vector<Candidate> candidates;  ///< Oldest first.
  std::vector<SubmissionId> after_close, over_limit;
  int64_t used = 0;                     ///< A submission that ended as JE uses no attempt.
  std::optional<Candidate> by_judging;  ///< The one that would count if no published mark were kept.
  std::vector<Candidate> kept;          ///< One for each keep, whether or not it counts.
  std::optional<Candidate> counted;

  /// As it would count with that share of the tests' points, if the submission can count at all.
  [[nodiscard]] std::optional<Candidate> kept_at(SubmissionId id, double share) const;
};

/// With that many slip days spent. A limit on attempts leaves out only imported work: the rest was checked when it was
/// submitted. The result points into the coursework.
Attempts attempts_at(const std::string& problem, const Assignment& assignment, const Coursework& work,
                     int64_t slip_days);

/// Shares and points that differ by less than this are the same.
inline constexpr double kTolerance = 1e-7;

}  // namespace judge
