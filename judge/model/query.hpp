#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/model/message.hpp"
#include "judge/model/submission.hpp"

namespace judge {

/// Which of a user's submissions to a problem to keep. The choice is made within the batch, the assignment and the
/// times, and before the verdict and the marks are looked at, so the latest with WA lists the users who are still
/// wrong.
enum class Pick : uint8_t { All, Best, Latest };
constexpr auto names_of(Pick) { return std::array{"all", "best", "latest"}; }

/// Times are those of handing in, or of receipt where that is unknown.
struct Filter {
  std::optional<SubmissionId> id;
  std::optional<std::string> user, problem, batch, assignment;
  std::optional<Verdict> verdict;
  std::optional<Time> since;  ///< Inclusive.
  std::optional<Time> until;  ///< Exclusive.
  Pick pick = Pick::All;
  bool unmarked = false;  ///< Only those with a score and a part that staff have not marked yet.
  std::optional<int64_t> limit;
  std::optional<std::string> cursor;
  std::optional<std::string> section;
};

/// A submission without its tests.
struct ListedSubmission : Submission {};

struct Page {
  std::vector<ListedSubmission> submissions;  ///< Newest first.
  std::optional<std::string> next;
  Messages warnings;  ///< Says so if the filter names an unknown user.
};

}  // namespace judge
