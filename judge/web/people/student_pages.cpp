// One person: their account, and a student's whole term.

#include "judge/model/dates.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/assignments/grades.hpp"
#include "judge/service/people/users.hpp"
#include "judge/service/submissions/submit.hpp"
#include "judge/web/people/people_views.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

Response get_student_page(PageCall& call) {
  const StudentRecord record = read_student(call.course, call.viewer, call.captured.at(0));
  const auto titles = problem_titles(call);
  List assignments;
  for (const ShownAssignment& a : record.assignments)
    assignments.push_back(with(assignment_view(call, a, titles), {{"dropped", contains(record.dropped, a.name)},
                                                                  {"assignment", a.name},
                                                                  {"zone", a.zone},
                                                                  {"problem_choices", choices(a.problems())},
                                                                  {"decisions", decision_rows(a.decisions, a.zone)}}));
  const auto slip_days = record.slip_days_left;
  const User& user = record.user;
  const Object account = with(person_fields(call, user), {{"id", user.id},
                                                          {"link", student_link(user.id)},
                                                          {"has_account", user.has_account},
                                                          {"from_site", user.comes_from_site()}});
  return call.frame.page("user", name_and_id(user.id, user.name),
                         {{"account", account},
                          {"user_link", student_link(user.id)},
                          {"role", account_text(user).empty() ? "no account" : account_text(user)},
                          {"section", user.section},
                          {"record_link", target_of({"record"}, {{"user", user.id}})},
                          {"total", score_text(record.total)},
                          {"excused", record.excused},
                          {"max_score", record.max_score},
                          {"aliases", texts(user.aliases)},
                          {"slip_days_left", slip_days ? counted(static_cast<size_t>(*slip_days), "slip day") : ""},
                          {"list_link", target_of({"submissions"}, {{"user", user.id}})},
                          {"assignments", std::move(assignments)}});
}

/// For work that came some other way, as by email.
Response post_students_work(PageCall& call) {
  const ShownAssignment assignment = show_assignment(call.course, call.viewer, call.form.field("assignment"));
  Messages warnings;
  SolutionUpload upload{.problem = call.form.field("problem"),
                        .assignment = assignment.name,
                        .language_is_confirmed = true,
                        .files = call.form.files,
                        .on_warning = [&](const Message& warning) { warnings.push_back(warning); },
                        .user = show_user(call.course, call.viewer, call.captured.at(0)).id};
  if (const auto time = call.filled("at")) upload.submitted_at = read_exact_time(*time, assignment.zone);
  const SubmissionId id = submit_upload(call.course, call.viewer, upload, {.waited = call.waited()});
  call.notices.leave(call.session, warnings);
  return redirect(submission_link(id));
}

}  // namespace

PageRoutes student_pages() {
  return {{"GET", "/users/{name}", Action::ReadGrades, get_student_page},
          {"POST", "/users/{name}/work", Action::StateTime, post_students_work}};
}

}  // namespace judge::web
