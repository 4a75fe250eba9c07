#pragma once

// When stored work was handed in. A course site's time outranks one that staff state, and that outranks none.

#include "judge/store/batches.hpp"

namespace judge {

/// Refuses a time in the future, which staff have given for work that they pass on.
void check_hand_in_time(std::optional<Time> stated, Time moment, const std::string& zone);

/// Takes the time that `entry` brings for work that is stored already, if it can be that work's.
void date_known_work(store::Connection& db, SubmissionId id, const Entry& entry, bool knows_deadline, Time moment);

/// A second download repeats the first one's files. If only one of them tells their time, the other must not pass
/// for a punctual hand-in of its own.
void share_time_with_copies(store::Connection& db, SubmissionId id, const Entry& entry, Time moment);

/// What staff say of a download is about neither work with a time of its own, nor work that it only repeats. Returns
/// warnings.
Messages state_time(store::Connection& db, const std::vector<SubmissionId>& ids, store::DownloadId download,
                    Time stated);

/// If staff entered these very files last, with a later time, that submission gets the entry's time. Returns it.
std::optional<SubmissionId> backdate_same_work(store::Connection& db, const Entry& entry);

}  // namespace judge
