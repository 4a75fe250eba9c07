#include "judge/service/people/users.hpp"

#include "judge/classroom/people/names.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/assignments/grade_moves.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/lti/memberships.hpp"
#include "judge/service/lti/profiles.hpp"
#include "judge/service/lti/roles.hpp"
#include "judge/service/names.hpp"
#include "judge/service/people/accounts.hpp"
#include "judge/service/people/enrolment.hpp"
#include "judge/service/people/lookup.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/queries.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

using store::Connection;

/// `from` and `into` are what was typed for them.
void require_mergeable(const User& source, const User& target, const std::string& from, const std::string& into) {
  if (source.id == target.id)
    throw InputError{from + " and " + into + " are one user already; name two different users"};
  const bool is_named_outright =
      source.id == normalised(from) || (source.provisional && is_same_name(from, source.name));
  if (!is_named_outright)
    throw InputError{from + " stands for " + source.id + ", whose work would all go to " + target.id +
                         "; if you mean that, name " + source.id,
                     Refusal::Conflict};
  if (source.guest || target.guest)
    throw InputError{(source.guest ? source.id : target.id) + " is not in the class, and cannot be merged",
                     Refusal::Conflict};
  if (source.has_account)
    throw InputError{source.id + " has an account; merge the other way, or first close that account",
                     Remedy::RemoveAccount, Refusal::Conflict};
}

}  // namespace

User change_user(Course& course, const Viewer& viewer, const std::string& id, const UserChange& change) {
  require(viewer, Action::ManageUsers);
  return course.database.write([&](Connection& db) {
    const User before = known_user(db, id);
    User user = before;
    if (change.name) user.name = checked_unless_empty("display name", *change.name);
    if (change.section) user.section = checked_unless_empty("section", *change.section);
    user.role = checked_role(change.role.value_or(user.role));
    if (user.role != before.role && before.guest && before.is_student())
      throw InputError{user.id + " is not in the class, and can have no other role", Refusal::Conflict};
    if (user.role != before.role && !user.is_student() && !user.has_account && !user.comes_from_site())
      throw InputError{user.id + " has no account; give them one first", Remedy::ResetKey, Refusal::Conflict};
    store::set_details(db, user);
    store::set_role(db, user.id, user.role);
    if (user.role != before.role) require_staff_left(db, viewer);
    for (const RecordEntry& entry : user_changes(before, user)) put_on_record(db, course, viewer, entry);
    return user;
  });
}

Merge merge_users(Course& course, const Viewer& viewer, const std::string& from, const std::string& into,
                  bool dry_run) {
  require(viewer, Action::ManageUsers);
  const auto merge = [&](Connection& db) {
    const User source = known_user(db, from);
    const User target = known_user(db, into);
    require_mergeable(source, target, from, into);
    require_mergeable_on_sites(db, source, target);
    Merge done{.submissions = store::matching_ids(db, {.user = source.id}).size(),
               .profile = SiteProfiles{db}.of(source.id)};
    done.moves = grades_moved_by(db, {.term = true, .moment = course.clock()}, [&] {
      const RoleFollower role{db, course, {target.id}};
      merge_and_remember(db, source, target);
      // A role that staff have given to both is not the site's to lower.
      if (source.role > target.role) role.follow("as in the course site");
    });
    done.user = known_user(db, target.id);
    // Only students have grades, so those of work that goes to anyone else are gone.
    if (done.user.is_student())
      std::erase_if(done.moves, [&](const GradeMove& move) { return move.user == source.id; });
    const std::string merged = name_and_id(source.id, source.name);
    put_on_record(db, course, viewer, entry_about(target, "merged " + merged + " into them"));
    put_on_record(db, course, viewer, done.moves, "by merging " + merged);
    return done;
  };
  return dry_run ? course.database.dry_run(merge) : course.database.write(merge);
}

UserList confirm_users(Course& course, const Viewer& viewer, const Strings& ids) {
  require(viewer, Action::ManageUsers);
  return course.database.write([&](Connection& db) {
    UserList confirmed;
    for (const std::string& id : ids) {
      const User user = known_user(db, id);
      store::confirm_user(db, user.id);
      put_on_record(db, course, viewer, entry_about(user, "confirmed that they are a person of their own"));
      confirmed.users.push_back(known_user(db, id));
    }
    return confirmed;
  });
}

std::vector<Doubt> list_doubts(Course& course, const Viewer& viewer) {
  require(viewer, Action::ReadUsers);
  return course.database.read([](Connection& db) {
    std::vector<Doubt> doubts = store::open_doubts(db);
    if (doubts.empty()) return doubts;
    const SiteProfiles profiles{db};
    for (Doubt& doubt : doubts) doubt.profile = profiles.of(doubt.user);
    return doubts;
  });
}

UserList list_users(Course& course, const Viewer& viewer) {
  require(viewer, Action::ReadUsers);
  return course.database.read([](Connection& db) {
    UserList list{store::all_users(db)};
    append(list.users, store::judge0_clients(db));
    return list;
  });
}

User show_user(Course& course, const Viewer& viewer, const std::string& id) {
  require(viewer, Action::ReadUsers);
  return course.database.read([&](Connection& db) { return known_user(db, id); });
}

Strings list_sections(Course& course, const Viewer& viewer) {
  require(viewer, Action::ReadUsers);
  return course.database.read(store::sections);
}

}  // namespace judge
