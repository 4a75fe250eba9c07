// Asking a course site who is in a course, and which columns its gradebook has for us.
#pragma once

#include "judge/lti/services.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Stores both, what went wrong with either, and when to ask again. Returns what went wrong. The caller holds the
/// course's `site_reading`.
std::string read_site_course(Course& course, lti::Services& services, const lti::SiteCourse& site_course);

/// Only the columns. Throws a Failure.
void read_line_items(Course& course, lti::Services& services, const lti::SiteCourse& site_course);

}  // namespace judge
