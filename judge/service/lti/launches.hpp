// People who come from a course site.
#pragma once

#include "judge/lti/launch.hpp"
#include "judge/lti/login.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// For somebody who opens one of a launch's addresses by hand.
[[noreturn]] void refuse_as_no_launch();

/// The platform that a login is from. Throws an InputError unless staff have let it in.
lti::Platform platform_of_login(Course& course, const lti::LoginRequest& request);

struct LaunchForm {
  std::string token, state;
  std::string browser_secret;   ///< From the login's cookie.
  std::string earlier_session;  ///< From the cookie of this browser's last launch.
};

struct Landing {
  std::string session;
  Viewer viewer;
  int64_t site_course = 0;
  std::string assignment;  ///< One that the viewer may open, or else empty.
  Messages notes;
  std::optional<lti::ChoiceRequest> choice;
};

/// Checks all of it, and signs its person in. A teacher's launch from a course that is not connected is refused too,
/// and puts that course before the staff.
Landing accept_launch(Course& course, const LaunchForm& form);

/// The origins that may show a session's pages in a frame: those of the platform that began it, if one did.
Strings origins_of_session(Course& course, const std::string& session);

/// The token that answers a platform's request with links to these assignments.
std::string choose_assignments(Course& course, const Viewer& viewer, int64_t site_course,
                               const lti::ChoiceRequest& request, const Strings& assignments);

}  // namespace judge
