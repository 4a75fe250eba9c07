#pragma once

#include <map>

#include "judge/files/spool.hpp"
#include "judge/model/submission.hpp"

namespace judge {

/// What tables of grades need to know of a submission.
struct SubmissionBrief {
  SubmissionId id = 0;
  std::string user, problem;
  std::optional<double> score;
  double max_score = 0;
  Bytes source_size = 0;  ///< Zero if its files were not read.
  std::optional<Verdict> verdict;
  Status status = Status::Queued;
  bool late = false, withdrawn = false, stale = false, explaining = false;
  bool stranded = false, has_feedback = false, has_warnings = false;

  /// A submission with only its problem, its state and its verdict.
  [[nodiscard]] Submission outcome() const;
};

/// Any number of submissions, each as it was when it was put here. Only their briefs take memory.
class SubmissionSpool {
 public:
  /// Takes the place of one with the same id. If it has no files, it keeps those of that one.
  void put(Submission submission);

  /// Null if there is none. A brief stays where it is, even if the spool is moved.
  [[nodiscard]] const SubmissionBrief* find(SubmissionId id) const;
  /// In rising order.
  [[nodiscard]] std::vector<SubmissionId> ids() const;

  // For these, the submission must be here.
  [[nodiscard]] const SubmissionBrief& brief(SubmissionId id) const { return kept_.at(id).brief; }
  [[nodiscard]] Submission without_files(SubmissionId id) const;
  /// Empty if it came without them.
  [[nodiscard]] std::optional<Files> files(SubmissionId id) const;
  /// What `to_json` gives for it.
  [[nodiscard]] std::string json(SubmissionId id, bool with_files) const;

 private:
  struct Kept {
    SubmissionBrief brief;
    Spool::Extent rest, files;  ///< Of their JSON.
  };

  Spool spool_;
  std::map<SubmissionId, Kept> kept_;
};

}  // namespace judge
