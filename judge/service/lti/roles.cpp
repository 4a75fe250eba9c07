#include "judge/service/lti/roles.hpp"

#include "judge/classroom/people/site_roles.hpp"
#include "judge/service/course/record.hpp"
#include "judge/store/lti_members.hpp"
#include "judge/store/users.hpp"

namespace judge {

RoleFollower::RoleFollower(store::Connection& db, const Course& course, const Strings& users)
    : db_{db}, course_{course} {
  for (const std::string& user : users) before_[user] = store::role_on_sites(db, user);
}

void RoleFollower::follow(const std::string& cause, bool have_left) const {
  for (const auto& [id, before] : before_) {
    const SiteRoleChange change{.before = before, .after = store::role_on_sites(db_, id), .has_left = have_left};
    if (change.after == change.before) continue;
    const User user = store::find_user(db_, id).value();
    const Role role = role_after(change, user);
    if (role == user.role) continue;
    store::set_role(db_, id, role);
    const bool had_last_staff_key = user.role == Role::Staff && user.has_account && !store::has_staff_account(db_);
    if (had_last_staff_key) {
      store::set_role(db_, id, user.role);
      continue;
    }
    std::string what = change_text("the role", name_of(user.role), name_of(role));
    put_on_record(db_, course_, /*viewer=*/{}, entry_about(user, what.append(", ").append(cause)));
  }
}

}  // namespace judge
