#pragma once

#include "judge/model/rejudge.hpp"
#include "judge/store/queue.hpp"

namespace judge::store {

/// Notes each submission's present verdict and score. Returns the rejudge's id.
int64_t add_rejudge(Connection& db, bool dry_run, const std::vector<SubmissionId>& ids, const std::string& by);
/// Who started the first of the rejudges that wait to give the submission a new verdict. Empty if none waits.
std::optional<std::string> who_rejudges(Connection& db, SubmissionId id);
/// Notes the outcome in each rejudge that waits for a job of this kind.
void settle_rejudges(Connection& db, SubmissionId id, JobKind kind, const Judgement& judgement);
/// The rejudges that wait for the submission compare with this from now on, so that a mark is not taken for their
/// doing.
void rebase_rejudges(Connection& db, SubmissionId id, const Judgement& judgement);
/// The rejudges that wait for the submission count it as done, and as cancelled.
void call_off_rejudges(Connection& db, SubmissionId id);

std::optional<Rejudge> find_rejudge(Connection& db, int64_t id);

}  // namespace judge::store
