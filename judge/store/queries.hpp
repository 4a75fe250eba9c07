#pragma once

#include "judge/model/query.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

/// Each filter walks an index from the newest entry and stops at the limit, so its cost does not grow with the course.
Page query(Connection& db, const Filter& filter);
/// `skip` leaves out that many of the newest.
std::vector<SubmissionId> matching_ids(Connection& db, const Filter& filter, int64_t skip = 0);
/// Whatever the filter's limit is. It walks all that match.
int64_t count_matching(Connection& db, const Filter& filter);

/// To be called when a user's submissions to a problem have changed. The best has the highest score, then AC, then
/// the earliest time.
void update_pick(Connection& db, Pick pick, const std::string& user, const std::string& problem);

}  // namespace judge::store
