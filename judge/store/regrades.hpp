// Students' requests for a regrade. Lists are oldest first.
#pragma once

#include "judge/model/review.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

/// Returns its id.
int64_t add_regrade(Connection& db, const Regrade& regrade);
void answer_regrade(Connection& db, const Regrade& regrade);

std::optional<Regrade> find_regrade(Connection& db, int64_t id);
std::vector<Regrade> regrades_for(Connection& db, SubmissionId id);
/// Without a user, everyone's.
std::vector<Regrade> regrades_of(Connection& db, const std::optional<std::string>& user, bool only_open);

}  // namespace judge::store
