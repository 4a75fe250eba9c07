// A problem's statement, with its assignments, the form for a solution and the visitor's last submissions.

#include "judge/http/routes/statements.hpp"
#include "judge/service/problems/problems.hpp"
#include "judge/service/problems/statement.hpp"
#include "judge/service/submissions/drafts.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/web/problems/statement_view.hpp"
#include "judge/web/site_views.hpp"
#include "judge/web/submissions/solve_form.hpp"

namespace judge::web {
namespace {

std::string limits_text(const Limits& limits) {
  return format_duration(limits.time) + ", " + format_size(limits.memory);
}

std::string points_text(double points) { return format_score(points) + (points == 1 ? " point" : " points"); }

/// In a preview, that is the visitor with no more than a student's rights.
Viewer reader_of_page(const PageCall& call) {
  return call.previews_as_student() ? Viewer{.user = call.viewer.user, .role = Role::Student} : call.viewer;
}

bool is_open_for(const PageCall& call, const Viewer& reader, const std::string& problem, Purpose purpose) {
  return contains(problem_ids_for(call.course, reader, purpose, call.course.clock()), problem);
}

List assignment_rows(const PageCall& call, const Viewer& reader, const std::string& problem) {
  const std::vector<ShownAssignment> assignments = assignments_with_problem(call.course, reader, problem);
  List rows;
  for (const ShownAssignment& assignment : assignments)
    rows.push_back(with(assignment_view(call, assignment, /*titles=*/{}),
                        {{"worth", points_text(assignment.part_for(problem)->points)},
                         {"weight", false},
                         {"chosen", assignments.size() > 1 && assignment.name == call.asked("assignment")}}));
  return rows;
}

/// The code of the visitor's draft, for a page without the form. Empty if they have none.
std::string code_of_draft(const PageCall& call, const std::string& problem) {
  const std::optional<Draft> draft = own_draft(call.course, call.viewer, problem);
  return draft && !trim(draft->source).empty() ? draft->source : "";
}

/// This page, with or without the preview.
std::string address_of_view(const PageCall& call, bool as_student) {
  Fields query = call.request.query;
  query.erase("as");
  if (as_student) query["as"] = "student";
  return target_of(call.request.path, query);
}

Response get_problem_page(PageCall& call) {
  const RevisionPtr revision = open_problem(call.course, call.viewer, call.captured.at(0), Purpose::Read);
  const ProblemSummary problem = describe_problem(call.course, *revision);
  const Viewer reader = reader_of_page(call);
  // A problem that students cannot open yet is previewed as it will be.
  const bool is_early_preview = call.previews_as_student() && !is_open_for(call, reader, problem.id, Purpose::Read);
  const bool takes_solutions = is_early_preview || is_open_for(call, reader, problem.id, Purpose::Attempt);
  const Page own = list_submissions(call.course, reader, {.user = reader.user, .problem = problem.id, .limit = 5});

  const std::string title = translated(problem.title, statement_language(call, problem));
  return call.frame.page(
      "problem", title.empty() ? problem.id : title,
      with(statement_view(call, problem),
           {{"link", target_of({"problems", problem.id})},
            {"manage_link", target_of({"problems", problem.id, "manage"})},
            {"preview_link", address_of_view(call, /*as_student=*/true)},
            {"preview_exit", address_of_view(call, /*as_student=*/false)},
            {"preview_note", is_early_preview ? "They cannot open this problem at present." : ""},
            {"assignments", assignment_rows(call, is_early_preview ? call.viewer : reader, problem.id)},
            {"limits", problem.output_only ? "Output-only" : limits_text(problem.limits)},
            {"other_limits", problem.other_languages ? limits_text(*problem.other_languages) : ""},
            {"demands", texts(demands_of(problem))},
            {"solve", takes_solutions ? Value{solve_form_view(call, *revision, problem, own)} : Value{}},
            {"closed_draft", takes_solutions ? "" : code_of_draft(call, problem.id)},
            {"history", target_of({"submissions"}, {{"problem", problem.id}, {"user", call.viewer.user}})},
            {"has_rows", !own.submissions.empty()},
            {"rows", submission_rows(own, call.zone)}}));
}

Response get_file_of_statement(PageCall& call) { return http::get_statement_file(call); }
Response get_part_of_sample(PageCall& call) { return http::get_sample_part(call); }

}  // namespace

PageRoutes problem_pages() {
  return {{"GET", "/problems/{id}", Action::ReadCourse, get_problem_page},
          {"GET", "/problems/{id}/files/{name}", Action::ReadCourse, get_file_of_statement},
          {"GET", "/problems/{id}/samples/{number}/{part}", Action::ReadCourse, get_part_of_sample}};
}

}  // namespace judge::web
