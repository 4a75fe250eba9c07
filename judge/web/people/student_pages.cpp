// One person: their account, and a student's whole term.

#include "judge/service/assignments/grades.hpp"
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
                                                                  {"decisions", decision_rows(a.decisions, a.zone)}}));
  const auto slip_days = record.slip_days_left;
  const User& user = record.user;
  const Object account = with(person_fields(call, user),
                              {{"id", user.id}, {"link", student_link(user.id)}, {"has_account", user.has_account}});
  return call.frame.page("user", name_and_id(user.id, user.name),
                         {{"account", account},
                          {"role", user.has_account ? name_of(user.role) : "no account"},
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

}  // namespace

PageRoutes student_pages() { return {{"GET", "/users/{name}", Action::ReadGrades, get_student_page}}; }

}  // namespace judge::web
