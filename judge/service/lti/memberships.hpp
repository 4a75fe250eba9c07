// Bringing the course's users into line with a course site, inside the caller's transaction.
//
// A user's role follows the site's whenever that changes, so a role that staff give here lasts until then.
#pragma once

#include "judge/model/lti.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// For one who has launched. Returns their user. A launch alone never lowers a role, since a teacher in Moodle can
/// switch to a student's for a look.
std::string take_in_member(store::Connection& db, const Course& course, const lti::SiteCourse& site_course,
                           const lti::Member& member);

/// `roster` is all of it, as it was at `asked_at`. Those who have left are signed out, and keep their work.
void take_in_members(store::Connection& db, const Course& course, const lti::SiteCourse& site_course,
                     const std::vector<lti::Member>& roster, Time asked_at);

}  // namespace judge
