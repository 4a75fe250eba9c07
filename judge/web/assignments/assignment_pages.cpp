// An assignment with its grades, and its scoreboard.

#include "judge/service/assignments/assignments.hpp"
#include "judge/service/assignments/grades.hpp"
#include "judge/service/classes/results.hpp"
#include "judge/web/assignments/move_views.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

Object teacher_view(const PageCall& call, const ShownAssignment& assignment) {
  const ClassResults results =
      read_results(call.course, call.viewer, {.assignments = {assignment.name}, .options = {.files = true}});
  const Grades& grades = results.term.assignments.front();
  List students;
  for (const Grade& grade : grades.students) students.push_back({{"value", grade.user.id}, {"label", grade.user.name}});
  const bool is_released = assignment.is_released(grades.published_at.has_value());
  const Sheet sheet = results.sheet();
  return with(publishing_view(grades), {{"class", class_page(call, sheet, results.submissions)},
                                        {"unmarked", unmarked_view(sheet, {{"assignment", assignment.name}})},
                                        {"list_link", target_of({"submissions"}, {{"assignment", assignment.name}})},
                                        {"import_link", target_of({"upload"}, {{"assignment", assignment.name}})},
                                        {"marking_link", target_of({"marking"}, {{"assignment", assignment.name}})},
                                        {"copy_link", target_of({"new", "assignment"}, {{"copy", assignment.name}})},
                                        {"record_link", target_of({"record"}, {{"subject", assignment.name}})},
                                        {"unreleased", !is_released && assignment.phase != Phase::Upcoming},
                                        {"stale", results.any_is_stale(counting_in(grades))},
                                        {"warnings", texts(assignment.warnings)},
                                        {"student_choices", std::move(students)},
                                        {"problem_choices", choices(assignment.problems())},
                                        {"decisions", decision_rows(assignment.decisions, assignment.zone)}});
}

Response get_assignment_page(PageCall& call) {
  const ShownAssignment assignment = show_assignment(call.course, call.viewer, call.captured.at(0));
  Object view = assignment_view(call, assignment, problem_titles(call));
  if (may(call.viewer, Action::ReadGrades)) view["teacher"] = teacher_view(call, assignment);
  return call.frame.page("assignment", heading_of(assignment), std::move(view));
}

Response post_release_form(PageCall& call) {
  return redirect(target_of({"assignments", release_grades(call.course, call.viewer, call.captured.at(0)).name}));
}

Response get_scoreboard_page(PageCall& call) {
  const Scoreboard board = read_scoreboard(call.course, call.viewer, call.captured.at(0));
  List rows;
  for (const Scoreboard::Row& row : board.rows) {
    List cells;
    for (size_t i = 0; i < row.scores.size(); ++i) {
      const std::optional<double> score = row.scores[i];
      cells.push_back({{"score", score_text(score)}, {"full", score && *score >= board.assignment.parts[i].points}});
    }
    rows.push_back(
        {{"rank", row.rank}, {"name", row.name}, {"own", row.own}, {"cells", std::move(cells)}, {"total", row.total}});
  }
  return call.frame.page("scoreboard", "Scoreboard",
                         {{"heading", heading_of(board.assignment)},
                          {"link", target_of({"assignments", board.assignment.name})},
                          {"open", board.assignment.scoreboard.value_or(false)},
                          {"columns", choices(board.assignment.problems())},
                          {"has_rows", !rows.empty()},
                          {"rows", rows}});
}

Response post_scoreboard_form(PageCall& call) {
  open_scoreboard(call.course, call.viewer, call.captured.at(0), call.filled("open").has_value());
  return redirect(target_of(call.request.path));
}

}  // namespace

PageRoutes assignment_pages() {
  return {{"GET", "/assignments/{name}", Action::ReadCourse, get_assignment_page},
          {"POST", "/assignments/{name}/release", Action::SetWork, post_release_form},
          {"GET", "/assignments/{name}/scoreboard", Action::ReadCourse, get_scoreboard_page},
          {"POST", "/assignments/{name}/scoreboard", Action::SetWork, post_scoreboard_form}};
}

}  // namespace judge::web
