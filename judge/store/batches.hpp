#pragma once

#include "judge/model/batch.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

bool has_batch(Connection& db, const std::string& name);
Strings batches_with_fingerprint(Connection& db, const Hash& fingerprint);
/// Newest first.
Strings batch_names(Connection& db);

/// Adds it or updates it, with its students. Its submissions are added one by one.
void put_batch(Connection& db, const GradedBatch& batch, const Hash& fingerprint, Attempt attempt);
/// Makes a submission the one that counts for its user and problem.
void put_member(Connection& db, const std::string& batch, SubmissionId id);

/// Gives the batch's assignment to all of its submissions.
void pass_on_assignment(Connection& db, const std::string& batch);

/// Without its students and submissions.
GradedBatch read_batch_notes(Connection& db, const std::string& name);
GradedBatch read_batch(Connection& db, const std::string& name, Extras extras = {});
BatchProgress batch_progress(Connection& db, const std::string& name);

}  // namespace judge::store
