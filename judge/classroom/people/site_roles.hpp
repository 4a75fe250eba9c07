// Which role a member of a course site has.
//
// Moodle's roster calls a non-editing teacher a learner, and their launch an instructor. Only both together tell that
// this is an assistant, and not a teacher or a student.
#pragma once

#include "judge/model/lti.hpp"

namespace judge {

/// One who is on no roster is never lowered by a launch, since a teacher in Moodle can switch to a student's role.
lti::Membership after_launch(lti::Membership before, const lti::Member& launched);
/// What a launch has added to the roster's role lasts while the roster says the same.
lti::Membership after_listing(lti::Membership before, const lti::Member& listed);
/// For a member who is not known in that site course yet.
lti::Membership no_membership(int64_t site_course);

/// Whether this launch would make staff of one whom Moodle's roster may show to be an assistant.
bool needs_listing(const lti::Membership& before, const lti::Member& launched);
/// Whether they have left, if a roster does not have them.
bool belongs_on_roster(const lti::Membership& membership);

/// The highest role that a user has in any connected course, on both sides of a change.
struct SiteRoleChange {
  Role before = Role::Stranger, after = Role::Stranger;
  bool has_left = false;  ///< A roster says so.
};
/// A role that staff have given here lasts until the sites' changes. A user who is on no site any more cannot sign in
/// without a key, and keeps their role so that a teacher's tries do not become a student's grades.
Role role_after(const SiteRoleChange& change, const User& user);

}  // namespace judge
