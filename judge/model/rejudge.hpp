#pragma once

#include "judge/model/message.hpp"
#include "judge/model/query.hpp"

namespace judge {

struct RejudgeRequest {
  Filter filter;
  bool force = false;      ///< Run every test again, not only those whose key changed.
  bool dry_run = false;    ///< Judge, but keep no judgement.
  bool withdrawn = false;  ///< Also judge those that were withdrawn. One that is named by its id always is.
};

struct VerdictAndScore {
  std::optional<Verdict> verdict;
  std::optional<double> score;

  bool operator==(const VerdictAndScore&) const = default;
};

struct Change {
  SubmissionId id = 0;
  std::string user, problem;
  VerdictAndScore before, after;
  std::string name;  ///< The user's.
};

struct Rejudge {
  int64_t id = 0;
  bool dry_run = false;
  size_t done = 0, total = 0;
  size_t cancelled = 0;         ///< Of those that are done. They were not judged again.
  std::vector<Change> changes;  ///< Those whose verdict or score has moved so far.
  Messages warnings;            ///< For whoever has just asked for it.
};

struct Cancellation {
  bool dry_run = false;
  std::vector<ListedSubmission> submissions;  ///< Whose jobs were removed.
  Messages warnings;
};

}  // namespace judge
