// Letting course sites in, and saying which of their courses is this one.
#pragma once

#include "judge/lti/registration.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Makes the URL with which the platform at `wanted.address` can register itself, once and within a week. Any earlier
/// URL stops working.
lti::Invitation invite_platform(Course& course, const Viewer& viewer, const lti::Invitation& wanted);
/// For whoever has that URL, whose secret stands in for staff.
lti::Platform register_invited_platform(Course& course, const std::string& secret,
                                        const lti::RegistrationRequest& request);

/// By hand. It replaces the one with its issuer and client id, whose courses stay as they are.
lti::Platform add_platform(Course& course, const Viewer& viewer, const lti::Platform& platform);
/// Its people stay, with their work, and are known again if it comes back.
lti::Platform remove_platform(Course& course, const Viewer& viewer, int64_t id);

/// Disconnecting one signs its people out, and ends the sending of grades.
lti::SiteCourse connect_site_course(Course& course, const Viewer& viewer, int64_t id, bool connected);
/// Has the daemon read its roster and columns now, and try again what has failed. With `resend`, it also sends again
/// what has been accepted.
lti::SiteCourse sync_site_course(Course& course, const Viewer& viewer, int64_t id, bool resend);

/// The course's own key, which is made when it is first needed.
std::string own_lti_key(Course& course);
std::string public_lti_keys(Course& course);

/// Throws an InputError unless there is one, and it is connected.
lti::SiteCourse connected_site_course(store::Connection& db, int64_t id);

}  // namespace judge
