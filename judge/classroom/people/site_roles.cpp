#include "judge/classroom/people/site_roles.hpp"

namespace judge {
namespace {

using lti::Membership;

Role role_by_both(Role launched_as, Role listed_as) {
  return listed_as == Role::Student ? std::min(launched_as, Role::Assistant) : std::max(launched_as, listed_as);
}

/// What they were before they left does not count.
Role present_role(const Membership& membership) {
  return membership.member.active ? membership.member.role : Role::Stranger;
}

std::optional<Role> present_listing(const Membership& membership) {
  return membership.member.active ? membership.listed_as : std::nullopt;
}

}  // namespace

Membership after_launch(Membership before, const lti::Member& launched) {
  const Role known = present_role(before);
  const std::optional<Role> listed = present_listing(before);
  Membership after = std::move(before);
  after.member = launched;
  after.listed_as = listed;
  after.member.role = listed ? role_by_both(launched.role, *listed) : std::max(launched.role, known);
  return after;
}

Membership after_listing(Membership before, const lti::Member& listed) {
  const Role known = present_role(before);
  const std::optional<Role> listed_before = present_listing(before);
  Membership after = std::move(before);
  after.member = listed;
  after.listed_as = listed.role;
  if (listed_before == listed.role) after.member.role = known;
  if (!listed_before && known != Role::Stranger) after.member.role = role_by_both(known, listed.role);
  return after;
}

Membership no_membership(int64_t site_course) { return {.course = site_course, .member = {.active = false}}; }

bool needs_listing(const Membership& before, const lti::Member& launched) {
  return launched.role == Role::Staff && !present_listing(before) && present_role(before) < Role::Staff;
}

bool belongs_on_roster(const Membership& membership) {
  return membership.listed_as || (membership.member.role == Role::Student && !membership.member.is_test_student);
}

Role role_after(const SiteRoleChange& change, const User& user) {
  if (change.after == change.before) return user.role;
  if (change.after != Role::Stranger) return change.after;
  return change.has_left && user.has_account ? Role::Student : user.role;
}

}  // namespace judge
