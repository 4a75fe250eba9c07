// The staff's pages about course sites.

#include "judge/service/lti/platforms.hpp"
#include "judge/service/lti/status.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

List line_item_rows(const lti::ShownCourse& course) {
  List rows;
  for (const lti::ShownLineItem& item : course.line_items)
    rows.push_back(
        {{"label", item.label.empty() ? item.assignment : item.label},
         {"assignment", item.assignment},
         {"link", item.trouble.empty() ? target_of({"lti", "grades"}, {{"assignment", item.assignment}}) : ""},
         {"sent", item.sent},
         {"waiting", item.waiting},
         {"held", item.held},
         {"refused", item.refused},
         {"differs", item.differs},
         {"trouble", item.trouble}});
  return rows;
}

Object site_course_view(const lti::ShownCourse& course, const std::string& zone) {
  return {{"course_link", "/lti/courses/" + std::to_string(course.id)},
          {"title", course.title},
          {"context", course.context},
          {"deployment", course.deployment},
          {"connected", course.connected},
          {"asked_by", course.asked_by},
          {"students", counted(course.students, "student")},
          {"teachers", course.staff},
          {"read_at", time_view(course.roster_read_at, zone)},
          {"warnings", texts(course.warnings)},
          {"has_line_items", !course.line_items.empty()},
          {"line_items", line_item_rows(course)}};
}

/// For site-lti-fields.html.
Object platform_fields(const lti::Platform& platform) {
  return {{"issuer", platform.issuer},
          {"client_id", platform.client_id},
          {"auth_url", platform.auth_url},
          {"token_url", platform.token_url},
          {"keys_url", platform.keys_url},
          {"token_audience", platform.token_audience},
          {"addresses", join(platform.addresses, " ")},
          {"site", platform.site}};
}

Response get_platforms(PageCall& call) {
  List platforms;
  for (const lti::ShownPlatform& platform : read_lti_status(call.course, call.viewer).platforms) {
    List courses;
    for (const lti::ShownCourse& course : platform.courses) courses.push_back(site_course_view(course, call.zone));
    platforms.push_back(with(platform_fields(platform),
                             {{"id", platform.id}, {"address", platform.addresses.front()}, {"courses", courses}}));
  }
  return call.frame.page("lti", "Course sites", {{"platforms", platforms}, {"own_site", site_address(call.request)}});
}

Response post_invitation(PageCall& call) {
  const lti::Invitation invitation = invite_platform(
      call.course, call.viewer, {.address = call.form.field("address"), .site = call.form.field("site")});
  return call.frame.page("lti-invitation", "Registration URL",
                         {{"address", invitation.address},
                          {"url", invitation.url},
                          {"until", time_view(invitation.expires_at, call.zone)}});
}

Response get_registration_form(PageCall& call) {
  const std::string site = call.asked("site").empty() ? site_address(call.request) : call.asked("site");
  const lti::ToolSettings tool = lti::tool_settings(site);
  return call.frame.page("lti-by-hand", "Register a course site by hand",
                         with(platform_fields({.site = lti::origin_of(site)}), {{"launch_url", tool.launch_url},
                                                                                {"login_url", tool.login_url},
                                                                                {"own_keys_url", tool.keys_url},
                                                                                {"canvas_json", tool.canvas_json}}));
}

Response post_platform(PageCall& call) {
  const lti::Platform platform = add_platform(call.course, call.viewer,
                                              {.issuer = call.form.field("issuer"),
                                               .client_id = call.form.field("client_id"),
                                               .auth_url = call.form.field("auth_url"),
                                               .token_url = call.form.field("token_url"),
                                               .keys_url = call.form.field("keys_url"),
                                               .token_audience = call.filled("token_audience").value_or(""),
                                               .addresses = words_of(call.form.field("addresses")),
                                               .site = call.filled("site").value_or("")});
  call.notices.leave(call.session, {platform.addresses.front() + " is registered"});
  return redirect("/lti");
}

Response post_platform_removal(PageCall& call) {
  const lti::Platform platform = remove_platform(call.course, call.viewer, call.number());
  call.notices.leave(call.session, {platform.addresses.front() + " is removed; its people and their work stay"});
  return redirect("/lti");
}

Response post_connection(PageCall& call) {
  const lti::SiteCourse course = connect_site_course(call.course, call.viewer, call.number(), /*connected=*/true);
  call.notices.leave(call.session, {course.title + " is connected, and its roster is being read"});
  return redirect("/lti");
}

Response post_disconnection(PageCall& call) {
  connect_site_course(call.course, call.viewer, call.number(), /*connected=*/false);
  return redirect("/lti");
}

Response post_sync(PageCall& call) {
  const bool resend = call.filled("resend").has_value();
  const lti::SiteCourse course = sync_site_course(call.course, call.viewer, call.number(), resend);
  call.notices.leave(call.session,
                     {course.title + " is being brought up to date; reload this page to see how that went"});
  return redirect("/lti");
}

Response get_site_grades(PageCall& call) {
  const std::string assignment = call.asked("assignment");
  const std::map<lti::GradeState, std::string> styles{{lti::GradeState::Sent, "good"},
                                                      {lti::GradeState::Waiting, "wait"},
                                                      {lti::GradeState::Held, "wait"},
                                                      {lti::GradeState::Refused, "bad"},
                                                      {lti::GradeState::Differs, "warn"}};
  List rows;
  for (const lti::SiteGrade& grade : read_site_grades(call.course, call.viewer, assignment).grades)
    rows.push_back({{"user", name_and_id(grade.user, grade.name)},
                    {"user_link", student_link(grade.user)},
                    {"assignment", grade.assignment},
                    {"column", grade.column},
                    {"state", name_of(grade.state)},
                    {"style", styles.at(grade.state)},
                    {"score", score_text(grade.score)},
                    {"on_site", score_text(grade.on_site)},
                    {"reason", grade.reason},
                    {"tried_at", time_view(grade.tried_at, call.zone)},
                    {"retry_at", time_view(grade.retry_at, call.zone)}});
  return call.frame.page("lti-grades", (assignment.empty() ? "Grades" : assignment) + " in the course site",
                         {{"has_rows", !rows.empty()}, {"rows", rows}});
}

}  // namespace

PageRoutes platform_pages() {
  return {{"GET", "/lti", Action::ReadGrades, get_platforms},
          {"GET", "/lti/grades", Action::ReadGrades, get_site_grades},
          {"POST", "/lti/invitation", Action::ManageUsers, post_invitation},
          {"GET", "/lti/platforms/new", Action::ManageUsers, get_registration_form},
          {"POST", "/lti/platforms", Action::ManageUsers, post_platform},
          {"POST", "/lti/platforms/{id}/remove", Action::ManageUsers, post_platform_removal},
          {"POST", "/lti/courses/{id}/connect", Action::ManageUsers, post_connection},
          {"POST", "/lti/courses/{id}/disconnect", Action::ManageUsers, post_disconnection},
          {"POST", "/lti/courses/{id}/sync", Action::Decide, post_sync}};
}

}  // namespace judge::web
