#include "judge/classroom/people/site_roles.hpp"

#include <gmock/gmock.h>

namespace judge::test::site_roles_test {
namespace {

/// `S`, `A` and `T` are launches as a student, an assistant and a teacher. In lower case, a roster says so. `-` leaves.
lti::Membership after(const std::string& events) {
  const std::map<std::string, Role> roles{{"s", Role::Student}, {"a", Role::Assistant}, {"t", Role::Staff}};
  lti::Membership membership = no_membership(1);
  for (const std::string& event : words_of(events)) {
    if (event == "-")
      membership.member.active = false;
    else if (event == lower(event))
      membership = after_listing(membership, {.role = roles.at(event)});
    else
      membership = after_launch(membership, {.role = roles.at(lower(event))});
  }
  return membership;
}

}  // namespace

TEST(SiteRoles, LaunchesAndRostersTogetherGiveTheRole) {
  const std::map<Role, Strings> cases{
      {Role::Student, {"S", "s", "s S", "s T S", "t s", "t T s", "t - S", "T - s", "s T - s"}},
      {Role::Assistant, {"A", "a", "s T", "T s", "s T s", "t s T", "a S", "t a"}},
      {Role::Staff, {"T", "t", "T S", "t S", "t S t", "S t", "A t", "s T t", "s - T"}}};
  for (const auto& [role, histories] : cases)
    for (const std::string& events : histories) EXPECT_EQ(after(events).member.role, role) << events;
}

TEST(SiteRoles, ATeacherWhomNoRosterHasHadIsLookedUpFirst) {
  for (const char* events : {"", "S", "A", "t -"})
    EXPECT_TRUE(needs_listing(after(events), {.role = Role::Staff})) << events;
  for (const char* events : {"T", "t", "s"})
    EXPECT_FALSE(needs_listing(after(events), {.role = Role::Staff})) << events;
  EXPECT_FALSE(needs_listing(after(""), {.role = Role::Student}));
}

TEST(SiteRoles, AUserFollowsOnlyAChangeAndAKeyLosesItsRightsOnLeaving) {
  const User teacher{.role = Role::Staff};
  const User with_key{.role = Role::Staff, .has_account = true};
  EXPECT_EQ(role_after({.before = Role::Student, .after = Role::Student}, teacher), Role::Staff);
  EXPECT_EQ(role_after({.before = Role::Staff, .after = Role::Student}, teacher), Role::Student);
  EXPECT_EQ(role_after({.after = Role::Student}, teacher), Role::Student);
  EXPECT_EQ(role_after({.before = Role::Staff}, with_key), Role::Staff);
  EXPECT_EQ(role_after({.before = Role::Staff, .has_left = true}, teacher), Role::Staff);
  EXPECT_EQ(role_after({.before = Role::Staff, .has_left = true}, with_key), Role::Student);
}

}  // namespace judge::test::site_roles_test
