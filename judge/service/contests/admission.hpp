// What contests let a user read and hand in at a given moment.
#pragma once

#include "judge/language/language.hpp"
#include "judge/service/assignments/admission.hpp"

namespace judge {

std::vector<Participation> participations_of(store::Connection& db, const std::string& user, Time moment);

/// Those of the user's contests that have started.
Strings contest_problems_for(store::Connection& db, const std::string& user, Purpose purpose, Time moment);
/// Those of all contests that have not ended. Only an assignment offers them to others.
Strings problems_kept_for_contests(store::Connection& db, Time moment);

/// The contest that an entry names, or else the running one of its user that has its problem; empty for none. Throws an
/// InputError if that does not take it.
std::string contest_meant_by(store::Connection& db, const Viewer& viewer, const Entry& entry, Time moment);
/// The latest ended contest of the user's in which they may practise the problem; empty for none.
std::string contest_to_practise(store::Connection& db, const Entry& entry, Time moment);
/// Throws an InputError if the entry is for a contest that does not allow its language.
void require_language_of_contest(store::Connection& db, const Entry& entry, const Languages& languages);
/// If the entry is for a contest, stores whose it is, and whether it is practice.
void note_contest_run(store::Connection& db, const Entry& entry, SubmissionId id);
/// Empty unless it is in a contest of the user's that has ended and takes no practice.
std::string why_contest_problem_is_closed(store::Connection& db, const std::string& user, const std::string& problem,
                                          Time moment);

/// Throws an InputError unless the viewer knows of an assignment or a contest with that name.
void require_assignment_or_contest(store::Connection& db, const Viewer& viewer, const std::string& name, Time moment);

}  // namespace judge
