#include "judge/service/people/accounts.hpp"

#include <set>

#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/names.hpp"
#include "judge/service/people/lookup.hpp"
#include "judge/service/people/roster_intake.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/lti_members.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

using store::Connection;

User with_new_key(Connection& db, User user) {
  user.key = "jk_" + random_hex(20);
  user.has_account = true;
  store::set_account(db, user.id, hash_of(*user.key), user.role);
  return user;
}

/// Never more than they have.
Role role_without_key(Connection& db, const User& user) {
  return std::clamp(store::role_on_sites(db, user.id), Role::Student, user.role);
}

/// Rights that were taken away with an account do not come back with a new key. Only `add_account` and a course site
/// give them.
User rekeyed(Connection& db, const Course& course, const Viewer& viewer, User user) {
  if (!user.has_account) user.role = role_without_key(db, user);
  put_on_record(db, course, viewer,
                entry_about(user, user.has_account ? "reset the key" : "made the account, as " + name_of(user.role)));
  return with_new_key(db, std::move(user));
}

User put_checked(Connection& db, const User& wanted) {
  const std::string id = checked_name("user's name", wanted.id);
  store::put_user(db, {.id = id,
                       .name = checked_unless_empty("display name", wanted.name),
                       .section = checked_unless_empty("section", wanted.section),
                       .guest = wanted.judge0_client,
                       .judge0_client = wanted.judge0_client});
  return *store::find_user(db, id);
}

}  // namespace

User add_account(Course& course, const Viewer& viewer, User user) {
  require(viewer, Action::ManageUsers);
  if (user.judge0_client) {
    constexpr std::string_view kOfClients = "judge0:";  // So that no roster has the same id.
    if (!user.is_student()) throw InputError{"a key for Judge0's API has no role in the course; give it none"};
    user.id = checked_name("user's name", user.id);
    if (!user.id.starts_with(kOfClients)) user.id.insert(0, kOfClients);
  }
  return course.database.write([&](Connection& db) {
    User added = put_checked(db, user);
    if (added.has_account)
      throw InputError{added.id + " has an account already; reset it to get a new key", Remedy::ResetKey,
                       Refusal::Conflict};
    added.role = checked_role(user.role);
    put_on_record(db, course, viewer, entry_about(added, "made the account, as " + name_of(added.role)));
    return with_new_key(db, added);
  });
}

UserList import_accounts(Course& course, const Viewer& viewer, std::vector<User> users, bool reset) {
  require(viewer, Action::ManageUsers);
  return course.database.write([&](Connection& db) {
    UserList imported;
    for (const RosterPreview::Row& row : take_in_roster(db, course, viewer, std::move(users), reset).rows) {
      imported.users.push_back(row.gets_key ? rekeyed(db, course, viewer, row.user) : row.user);
    }
    return imported;
  });
}

RosterPreview preview_roster(Course& course, const Viewer& viewer, std::vector<User> users, bool reset) {
  require(viewer, Action::ManageUsers);
  return course.database.dry_run(
      [&](Connection& db) { return take_in_roster(db, course, viewer, std::move(users), reset); });
}

UserList reset_keys(Course& course, const Viewer& viewer, const Strings& ids) {
  require(viewer, Action::ManageUsers);
  return course.database.write([&](Connection& db) {
    UserList list;
    std::set<std::string> done;
    for (const std::string& id : ids) {
      const User user = known_user(db, id);
      if (done.insert(user.id).second) list.users.push_back(rekeyed(db, course, viewer, user));
    }
    return list;
  });
}

User remove_account(Course& course, const Viewer& viewer, const std::string& id) {
  require(viewer, Action::ManageUsers);
  return course.database.write([&](Connection& db) {
    const User user = known_user(db, id);
    store::set_account(db, user.id, /*key_hash=*/{}, user.comes_from_site() ? role_without_key(db, user) : user.role);
    require_staff_left(db, viewer);
    if (user.has_account) put_on_record(db, course, viewer, entry_about(user, "closed the account"));
    User closed = known_user(db, id);
    for (const RecordEntry& entry : user_changes(user, closed)) put_on_record(db, course, viewer, entry);
    return closed;
  });
}

User own_account(Course& course, const Viewer& viewer) {
  require(viewer, Action::ReadCourse);
  return course.database.read([&](Connection& db) { return known_user(db, viewer.user); });
}

std::optional<User> ensure_staff(Course& course) {
  return course.database.write([](Connection& db) -> std::optional<User> {
    if (store::has_staff_account(db)) return {};
    const auto belongs_to_student = [&](const std::string& id) {
      const std::optional<User> known = store::find_user(db, id);
      return known && known->is_student();
    };
    User user{.id = "staff", .role = Role::Staff};
    for (int number = 2; belongs_to_student(user.id); ++number) user.id = "staff" + std::to_string(number);
    store::put_user(db, user);
    return with_new_key(db, user);
  });
}

Role checked_role(Role role) {
  if (role == Role::Stranger) throw InputError{"a role is student, assistant or staff"};
  return role;
}

void require_staff_left(Connection& db, const Viewer& viewer) {
  if (viewer.at_keyboard || store::has_staff_account(db)) return;
  throw InputError{"nobody could run the course after that; first make someone else staff", Refusal::Conflict};
}

}  // namespace judge
