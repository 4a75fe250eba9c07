#pragma once

#include "judge/model/batch.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

bool has_batch(Connection& db, const std::string& name);
std::optional<std::string> batch_with_fingerprint(Connection& db, const Hash& fingerprint);
/// Newest first.
Strings batch_names(Connection& db);

/// Adds it, or updates the one of that name.
void put_batch(Connection& db, const std::string& name, const Hash& fingerprint, const std::vector<Skipped>& skipped);
/// Makes a submission the one that counts for its user and problem.
void put_member(Connection& db, const std::string& batch, SubmissionId id);

GradedBatch read_batch(Connection& db, const std::string& name);

BatchProgress batch_progress(Connection& db, const std::string& name);

}  // namespace judge::store
