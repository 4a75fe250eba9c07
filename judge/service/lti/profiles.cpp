#include "judge/service/lti/profiles.hpp"

#include "judge/model/unicode.hpp"
#include "judge/store/lti_members.hpp"
#include "judge/store/lti_platforms.hpp"
#include "judge/store/users.hpp"

namespace judge {

SiteProfiles::SiteProfiles(store::Connection& db) : db_{db} {
  for (const lti::SiteCourse& course : store::all_site_courses(db)) {
    for (const lti::Membership& membership : store::memberships_in(db, course.id)) {
      members_[membership.user] = membership.member;
      for (const Identity& id : membership.member.own_ids) claimants_[id].insert(membership.user);
    }
  }
}

std::string SiteProfiles::of(const std::string& user) const {
  if (!members_.contains(user)) return "";
  const lti::Member& member = members_.at(user);
  // Only a launch tells a login, so the user has it.
  std::set<Identity> ids{member.own_ids.begin(), member.own_ids.end()};
  ids.insert(member.fixed_ids.begin(), member.fixed_ids.end());
  const User known = store::find_user(db_, user).value();
  for (const Identity& id : known.identities)
    if (id.issuer == issuer::kLogin) ids.insert(id);

  Strings facts{"user " + printable(member.subject)};
  for (const Identity& id : ids) {
    const bool is_shared = claimants_.contains(id) && claimants_.at(id).size() > 1;
    facts.push_back(id.issuer + " " + id.subject + (is_shared ? " (which another member has too)" : ""));
  }
  return "In the course site they are " + join(facts, ", ") + ". Whoever that is would sign in as the merged user.";
}

}  // namespace judge
