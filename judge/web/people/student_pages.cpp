// One student's whole term.

#include "judge/service/assignments/grades.hpp"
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
  return call.frame.page("user", name_and_id(record.user.id, record.user.name),
                         {{"total", score_text(record.total)},
                          {"excused", record.excused},
                          {"max_score", record.max_score},
                          {"aliases", texts(record.user.aliases)},
                          {"slip_days_left", slip_days ? counted(static_cast<size_t>(*slip_days), "slip day") : ""},
                          {"list_link", target_of({"submissions"}, {{"user", record.user.id}})},
                          {"assignments", std::move(assignments)}});
}

}  // namespace

PageRoutes student_pages() { return {{"GET", "/users/{name}", Action::ReadGrades, get_student_page}}; }

}  // namespace judge::web
