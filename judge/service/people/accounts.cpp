#include "judge/service/people/accounts.hpp"

#include "judge/classroom/people/names.hpp"
#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/names.hpp"
#include "judge/service/people/enrolment.hpp"
#include "judge/service/people/lookup.hpp"
#include "judge/service/rights.hpp"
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

/// Rights that were taken away with an account do not come back with a new key. Only `add_account` gives them.
User rekeyed(Connection& db, User user) {
  if (!user.has_account) user.role = Role::Student;
  return with_new_key(db, std::move(user));
}

User put_checked(Connection& db, User user) {
  user.id = checked_name("user's name", user.id);
  if (!user.name.empty()) user.name = checked_name("display name", user.name);
  store::put_user(db, user);
  return *store::find_user(db, user.id);
}

}  // namespace

User add_account(Course& course, const Viewer& viewer, User user) {
  require(viewer, Action::ManageUsers);
  return course.database.write([&](Connection& db) {
    User added = put_checked(db, {.id = user.id, .name = user.name});
    if (added.has_account)
      throw InputError{added.id + " has an account already; reset it to get a new key", Remedy::ResetKey,
                       Refusal::Conflict};
    added.role = user.role;
    return with_new_key(db, added);
  });
}

UserList import_accounts(Course& course, const Viewer& viewer, std::vector<User> users, bool reset) {
  require(viewer, Action::ManageUsers);
  course.database.write([&](Connection& db) {
    users = enrol_roster(db, std::move(users));
    for (User& user : users) {
      user = store::find_user(db, user.id).value();
      if (reset || !user.has_account) user = rekeyed(db, user);
    }
  });
  return {std::move(users)};
}

User reset_key(Course& course, const Viewer& viewer, const std::string& id) {
  require(viewer, Action::ManageUsers);
  return course.database.write([&](Connection& db) { return rekeyed(db, known_user(db, id)); });
}

User remove_account(Course& course, const Viewer& viewer, const std::string& id) {
  require(viewer, Action::ManageUsers);
  return course.database.write([&](Connection& db) {
    const User user = known_user(db, id);
    store::set_account(db, user.id, /*key_hash=*/{}, user.role);
    return known_user(db, id);
  });
}

User merge_users(Course& course, const Viewer& viewer, const std::string& from, const std::string& into) {
  require(viewer, Action::ManageUsers);
  return course.database.write([&](Connection& db) {
    const User source = known_user(db, from);
    const User target = known_user(db, into);
    if (source.id == target.id)
      throw InputError{from + " and " + into + " are one user already; name two different users"};
    const bool is_named_outright =
        source.id == normalised(from) || (source.provisional && is_same_name(from, source.name));
    if (!is_named_outright)
      throw InputError{from + " stands for " + source.id + ", whose work would all go to " + target.id +
                           "; if you mean that, name " + source.id,
                       Refusal::Conflict};
    if (source.has_account)
      throw InputError{source.id + " has an account; merge the other way, or first close that account",
                       Remedy::RemoveAccount, Refusal::Conflict};
    store::merge_users(db, source.id, target.id);
    User remembered{.id = target.id, .aliases = {source.id}, .provisional = target.provisional};
    // Next week's download has the name again, under another number.
    if (!source.name.empty() && !is_same_name(source.name, target.name) && !is_participant_word(source.name))
      remembered.identities = {{issuer::kName, source.name}};
    store::put_user(db, remembered);
    return known_user(db, target.id);
  });
}

UserList confirm_users(Course& course, const Viewer& viewer, const Strings& ids) {
  require(viewer, Action::ManageUsers);
  return course.database.write([&](Connection& db) {
    UserList confirmed;
    for (const std::string& id : ids) {
      store::confirm_user(db, known_user(db, id).id);
      confirmed.users.push_back(known_user(db, id));
    }
    return confirmed;
  });
}

User own_account(Course& course, const Viewer& viewer) {
  require(viewer, Action::ReadCourse);
  return course.database.read([&](Connection& db) { return known_user(db, viewer.user); });
}

std::vector<Doubt> list_doubts(Course& course, const Viewer& viewer) {
  require(viewer, Action::ReadUsers);
  return course.database.read(store::open_doubts);
}

UserList list_users(Course& course, const Viewer& viewer) {
  require(viewer, Action::ReadUsers);
  return {course.database.read(store::all_users)};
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

}  // namespace judge
