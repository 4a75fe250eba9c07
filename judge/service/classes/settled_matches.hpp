#pragma once

#include "judge/classroom/people/matching.hpp"
#include "judge/model/record.hpp"
#include "judge/store/sqlite.hpp"

namespace judge {

/// Merges or confirms the students of a batch as staff have said, and brings `matching` into line with that. What has
/// been settled in the same way before is passed over, so that grading can be repeated. Returns what belongs on the
/// record, without a subject. Throws an InputError for someone who is not in the batch, or not in doubt.
std::vector<RecordEntry> settle_matches(store::Connection& db, const std::vector<SettledMatch>& matches,
                                        Matching& matching);

}  // namespace judge
