#pragma once

#include "judge/http/multipart.hpp"
#include "judge/http/route.hpp"
#include "judge/http/transport/url.hpp"
#include "judge/service/local_backend.hpp"
#include "judge/web/classes/uploads.hpp"
#include "judge/web/notices.hpp"
#include "judge/web/views.hpp"

namespace judge::web {

using http::Fields;
using http::Response;
using http::target_of;

class Boards;

/// What surrounds every page that one visitor sees.
struct Frame {
  const Templates& templates;
  Object values;

  /// `name` is that of the template, less its `site-`.
  [[nodiscard]] Response page(const std::string& name, const std::string& title, Object own) const;
};

/// One request for a page. Its form, if any, has passed the check against other sites.
struct PageCall : http::Call {
  Frame frame;
  Uploads& uploads;
  Notices& notices;
  Boards& boards;
  std::string session;
  http::Form form;
  std::string zone;      ///< The course's.
  Log log;               ///< For a page that shows a fault itself.
  Strings form_targets;  ///< Those beside our own that its forms may be sent to.

  /// Empty if the field is missing or blank.
  [[nodiscard]] std::optional<std::string> filled(const std::string& field) const;
  /// A parameter of the address; empty if it is missing.
  [[nodiscard]] std::string asked(const std::string& parameter) const;
  /// Staff have asked, with `?as=student`, for the page as a student would get it.
  [[nodiscard]] bool previews_as_student() const {
    return asked("as") == "student" && may(viewer, Action::ReadSecrets);
  }
  /// For the workflows that the site shares with the command line.
  [[nodiscard]] LocalBackend backend() const { return {course, viewer}; }
};

struct PageRoute {
  std::string method, path;
  Action action;
  Response (*answer)(PageCall&) = nullptr;
  Bytes large_body = 0;
  /// Course sites send browsers there. So it knows no session, takes forms from anywhere, and shows in any frame.
  bool is_for_platforms = false;
};

using PageRoutes = std::vector<PageRoute>;

// Each is in the file of its name, in the folder of its subject.
PageRoutes asset_pages();
PageRoutes home_pages();
PageRoutes settings_pages();
PageRoutes record_pages();
PageRoutes session_pages();
PageRoutes student_pages();
PageRoutes people_pages();
PageRoutes roster_pages();
PageRoutes problem_pages();
PageRoutes manage_pages();
PageRoutes problem_edit_pages();
PageRoutes problem_test_pages();
PageRoutes problem_check_pages();
PageRoutes solution_pages();
PageRoutes list_pages();
PageRoutes submission_pages();
PageRoutes marking_pages();
PageRoutes regrade_pages();
PageRoutes upload_pages();
PageRoutes batch_pages();
PageRoutes assignment_pages();
PageRoutes assignment_form_pages();
PageRoutes removal_pages();
PageRoutes decision_pages();
PageRoutes export_pages();
PageRoutes queue_pages();
PageRoutes rejudge_pages();
PageRoutes cancel_pages();
PageRoutes launch_pages();
PageRoutes platform_pages();
PageRoutes contest_pages();
PageRoutes board_pages();
PageRoutes jury_pages();
PageRoutes team_pages();

/// The origin of the site as the browser has it, which may be a proxy's.
std::string site_address(const http::Request& request);

Response redirect(const std::string& target);
/// To an address that a form has named. Whatever that is, it stays on this site.
Response redirect_within_site(const std::string& target);
/// The browser saves it under that name.
Response file_download(const std::string& name, const std::string& type, std::string bytes);
Response file_download(const std::string& name, const std::string& type, Spool bytes);
Response csv_download(const std::string& name, std::string bytes);

}  // namespace judge::web
