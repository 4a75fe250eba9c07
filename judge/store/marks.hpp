// The marks that staff have given. They belong to a submission, and each of its judgements takes those for which its
// revision has a part.
#pragma once

#include "judge/model/submission.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

/// Each has a score, and no maximum.
std::vector<Mark> given_marks(Connection& db, SubmissionId id);

// These leave the submission's judgement as it is.
void put_mark(Connection& db, SubmissionId id, const Mark& mark);
void remove_mark(Connection& db, SubmissionId id, const std::string& part);
/// Gives a new submission the newest marks that its user has for the same files and problem.
void inherit_marks(Connection& db, SubmissionId id, const Entry& entry);

}  // namespace judge::store
