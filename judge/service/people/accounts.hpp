// Keys are 160 random bits. Only their hashes are stored, so each is shown once, when it is made.
#pragma once

#include "judge/model/account.hpp"
#include "judge/service/course.hpp"

namespace judge {

User add_account(Course& course, const Viewer& viewer, User user);
/// All or nothing. Those who have an account keep their key, unless `reset`.
UserList import_accounts(Course& course, const Viewer& viewer, std::vector<User> users, bool reset);
User reset_key(Course& course, const Viewer& viewer, const std::string& id);
/// The key stops working, and the user's work stays.
User remove_account(Course& course, const Viewer& viewer, const std::string& id);
/// For two ids of one person. The first must have no account, so that no key stops working by surprise.
User merge_users(Course& course, const Viewer& viewer, const std::string& from, const std::string& into);
/// Settles doubts the other way: each is a person of their own.
UserList confirm_users(Course& course, const Viewer& viewer, const Strings& ids);
User own_account(Course& course, const Viewer& viewer);
UserList list_users(Course& course, const Viewer& viewer);
std::vector<Doubt> list_doubts(Course& course, const Viewer& viewer);

/// Makes a staff account if the course has none.
std::optional<User> ensure_staff(Course& course);

}  // namespace judge
