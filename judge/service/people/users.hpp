// Who the people of a course are, with an account or without.
#pragma once

#include "judge/model/account.hpp"
#include "judge/model/grade.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Their key and their sessions stay, and have the new role at once.
User change_user(Course& course, const Viewer& viewer, const std::string& id, const UserChange& change);

struct Merge {
  User user;               ///< The one who is left.
  size_t submissions = 0;  ///< How many went over to them.
  std::string profile;     ///< What a course site says of the other.
  std::vector<GradeMove> moves;
};
/// For two ids of one person. The first must have no account, so that no key stops working by surprise.
Merge merge_users(Course& course, const Viewer& viewer, const std::string& from, const std::string& into, bool dry_run);

/// Settles doubts the other way: each is a person of their own.
UserList confirm_users(Course& course, const Viewer& viewer, const Strings& ids);

User show_user(Course& course, const Viewer& viewer, const std::string& id);
UserList list_users(Course& course, const Viewer& viewer);
std::vector<Doubt> list_doubts(Course& course, const Viewer& viewer);
Strings list_sections(Course& course, const Viewer& viewer);

}  // namespace judge
