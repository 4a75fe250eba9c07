#pragma once

#include "judge/model/assignment.hpp"
#include "judge/model/batch.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

/// If it is in the course's time zone, it is stored without one, and so follows when the course's zone changes.
void put_assignment(Connection& db, Assignment assignment);
/// In the order in which they were added, each with its zone. Contests give no grades, and are not among them.
std::vector<Assignment> all_assignments(Connection& db);

/// Its submissions and batches are then for no assignment. Returns how many submissions those are.
size_t remove_assignment(Connection& db, const std::string& name);
std::optional<Assignment> removed_assignment(Connection& db, const std::string& name);
/// When a removed assignment is set again, gives it back its work, except what another assignment has taken since.
void bring_back_work(Connection& db, const std::string& name);

/// Returns its id.
int64_t add_decision(Connection& db, const Decision& decision);
std::optional<Decision> find_decision(Connection& db, int64_t id);
void undo_decision(Connection& db, int64_t id, const std::string& by, Time moment);
/// Oldest first, with those that were undone. Without a user, everyone's.
std::vector<Decision> decisions_on(Connection& db, const std::string& assignment,
                                   const std::optional<std::string>& user = {});

/// The users, other than staff, who have an account, a place in a course site, or any part in an assignment.
Strings enrolled(Connection& db);
/// Those who handed in something in one of its batches, with only their id and state.
std::vector<Student> hand_ins_for(Connection& db, const std::string& assignment);
/// The same for one student.
HandIn hand_in_for(Connection& db, const std::string& assignment, const std::string& user);
/// Those who handed in nothing, in any way.
Strings without_work_for(Connection& db, const std::string& assignment);

/// By assignment, when the user last handed in work for it. If a course site marked any as late, it is `Time::max()`.
std::map<std::string, Time> last_hand_ins(Connection& db, const std::string& user);

}  // namespace judge::store
