// What grading a download does to the work that its batch had before, in words.
#pragma once

#include "judge/model/record.hpp"
#include "judge/model/submission.hpp"
#include "judge/store/sqlite.hpp"

namespace judge {

struct WorkChange {
  enum class Kind : uint8_t {
    Withdrawn,  ///< The download is read otherwise now.
    Replaced,   ///< By newer work.
    Followed,   ///< By newer work, in a batch where any attempt may count.
    Moved,      ///< To another user.
  };

  Kind kind = Kind::Withdrawn;
  Submission before;
  std::optional<SubmissionId> successor;
  std::string new_user;
};
using WorkChanges = std::vector<WorkChange>;

Messages warnings_before(store::Connection& db, const WorkChanges& changes);
Messages warnings_after(store::Connection& db, const WorkChanges& changes);

/// For each student concerned, without a subject.
std::vector<RecordEntry> entries_about(store::Connection& db, const WorkChanges& changes, const std::string& batch);

}  // namespace judge
