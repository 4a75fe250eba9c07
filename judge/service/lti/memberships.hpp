// Bringing the course's users into line with a course site, inside the caller's transaction.
#pragma once

#include "judge/model/lti.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// For one who has launched. Returns their user.
std::string take_in_member(store::Connection& db, const Course& course, const lti::SiteCourse& site_course,
                           const lti::Member& member);

/// `roster` is all of it, as it was at `asked_at`. Those who have left are signed out, and keep their work.
void take_in_members(store::Connection& db, const Course& course, const lti::SiteCourse& site_course,
                     const std::vector<lti::Member>& roster, Time asked_at);

/// An inactive one, if they are not known there.
lti::Membership membership_in(store::Connection& db, int64_t site_course, const std::string& subject);

/// Throws an InputError if merging would let one person sign in as another, or a student as staff.
void require_mergeable_on_sites(store::Connection& db, const User& source, const User& target);

}  // namespace judge
