#include "judge/http/route.hpp"
#include "judge/service/lti/platforms.hpp"
#include "judge/service/lti/status.hpp"
#include "judge/wire/json.hpp"

namespace judge::http {
namespace {

Response get_lti_status(Call& call) { return json_response(to_json(read_lti_status(call.course, call.viewer))); }

Response get_lti_grades(Call& call) {
  return json_response(to_json(read_site_grades(call.course, call.viewer, call.request.query["assignment"])));
}

Response get_tool_settings(Call& call) {
  return json_response(to_json(lti::tool_settings(call.request.query["site"])));
}

Response post_lti_invitation(Call& call) {
  return json_response(
      to_json(invite_platform(call.course, call.viewer, from_json<lti::Invitation>(call.request.body))));
}

Response post_lti_platform(Call& call) {
  return json_response(to_json(add_platform(call.course, call.viewer, from_json<lti::Platform>(call.request.body))));
}

Response delete_lti_platform(Call& call) {
  return json_response(to_json(remove_platform(call.course, call.viewer, call.number())));
}

Response post_lti_connection(Call& call) {
  return json_response(to_json(connect_site_course(call.course, call.viewer, call.number(), /*connected=*/true)));
}

Response delete_lti_connection(Call& call) {
  return json_response(to_json(connect_site_course(call.course, call.viewer, call.number(), /*connected=*/false)));
}

Response post_lti_sync(Call& call) {
  const bool resend = take_switch(call.request.query, "resend");
  return json_response(to_json(sync_site_course(call.course, call.viewer, call.number(), resend)));
}

}  // namespace

Routes lti_routes() {
  return {{"GET", "/api/v1/lti", Action::ReadGrades, get_lti_status},
          {"GET", "/api/v1/lti/grades", Action::ReadGrades, get_lti_grades},
          {"GET", "/api/v1/lti/tool", Action::ReadGrades, get_tool_settings},
          {"POST", "/api/v1/lti/invitation", Action::ManageUsers, post_lti_invitation},
          {"POST", "/api/v1/lti/platforms", Action::ManageUsers, post_lti_platform},
          {"DELETE", "/api/v1/lti/platforms/{id}", Action::ManageUsers, delete_lti_platform},
          {"POST", "/api/v1/lti/courses/{id}/connection", Action::ManageUsers, post_lti_connection},
          {"DELETE", "/api/v1/lti/courses/{id}/connection", Action::ManageUsers, delete_lti_connection},
          {"POST", "/api/v1/lti/courses/{id}/sync", Action::Decide, post_lti_sync}};
}

}  // namespace judge::http
