// Who is asking: by their key in the API, and by the token of their session on the site.
#pragma once

#include "judge/model/account.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Throws an InputError if the key is nobody's.
Viewer authenticate(Course& course, std::string_view key);

/// Trades a key for a browser's token, which lasts for two weeks, or until that key is reset.
std::string begin_session(Course& course, std::string_view key);
// The same two for an account of a contest.
Viewer authenticate(Course& course, const Credentials& credentials);
std::string begin_session(Course& course, const Credentials& credentials);
/// Whether there is any such account.
bool takes_passwords(Course& course);

std::optional<Viewer> resume_session(Course& course, const std::string& token);
void end_session(Course& course, const std::string& token);

struct LaunchSession {
  std::string user;
  int64_t site_course = 0;
  std::optional<Role> highest_role;  ///< If it is to have fewer rights than its user.
  std::string earlier_token;         ///< That of the browser's last launch, which ends.
};
/// For someone whom a course site has vouched for. Returns the token, which lasts for twelve hours.
std::string begin_launch_session(store::Connection& db, const LaunchSession& launch, Time moment);

/// For staff who want to see what that user sees now.
Viewer viewer_as_student(Course& course, const Viewer& viewer, const std::string& user);

}  // namespace judge
