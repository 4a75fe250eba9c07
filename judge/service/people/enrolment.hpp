// Bringing the course's users into line with a roster or a download, inside the caller's transaction.
#pragma once

#include "judge/classroom/people/matching.hpp"
#include "judge/store/sqlite.hpp"

namespace judge {

/// `known` are all of the course's users. Returns what it did.
Enrolment enrol_roster(store::Connection& db, std::vector<User> roster, const std::vector<User>& known);

/// Finds or makes a user for each student of a batch whose roster is enrolled, and records the doubts.
Matching identify_students(store::Connection& db, const Batch& batch, const std::string& batch_name,
                           const std::optional<std::string>& assignment);

/// Gives all that `source` has to `target`, whom the old id and name lead to from then on.
void merge_and_remember(store::Connection& db, const User& source, const User& target);

}  // namespace judge
