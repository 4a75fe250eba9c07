// Keys are 160 random bits. Only their hashes are stored, so each is shown once, when it is made.
#pragma once

#include "judge/model/account.hpp"
#include "judge/service/course.hpp"

namespace judge {

User add_account(Course& course, const Viewer& viewer, User user);
/// All or nothing. Those who have an account keep their key, unless `reset`.
UserList import_accounts(Course& course, const Viewer& viewer, std::vector<User> users, bool reset);
/// What that would do. Stores nothing.
RosterPreview preview_roster(Course& course, const Viewer& viewer, std::vector<User> users, bool reset);

/// All or nothing. One who has no account gets one, as a student.
UserList reset_keys(Course& course, const Viewer& viewer, const Strings& ids);
/// The key stops working, and the user's work stays.
User remove_account(Course& course, const Viewer& viewer, const std::string& id);
User own_account(Course& course, const Viewer& viewer);

/// Makes a staff account if the course has none.
std::optional<User> ensure_staff(Course& course);

/// Throws an InputError unless a user can have it.
Role checked_role(Role role);
/// Throws an InputError if a change has locked all staff out. Whoever has the data folder can make a new account.
void require_staff_left(store::Connection& db, const Viewer& viewer);

}  // namespace judge
