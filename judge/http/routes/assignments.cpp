#include "judge/service/assignments/assignments.hpp"
#include "judge/classroom/sheets/results_json.hpp"
#include "judge/files/encoding.hpp"
#include "judge/http/route.hpp"
#include "judge/http/spooled_response.hpp"
#include "judge/service/assignments/decisions.hpp"
#include "judge/service/assignments/grade_exports.hpp"
#include "judge/service/assignments/grades.hpp"
#include "judge/service/classes/results.hpp"
#include "judge/service/course/settings.hpp"
#include "judge/wire/json.hpp"

namespace judge::http {
namespace {

Response get_assignments(Call& call) { return json_response(to_json(list_assignments(call.course, call.viewer))); }

Assignment assignment_in_yaml(const std::string& body, Fields& query, const std::string& zone) {
  const auto stated = query.extract("encoding");
  const std::string encoding = checked_encoding(stated ? stated.mapped() : "");
  return parse_assignment(body, "the assignment", encoding, zone);
}

Response post_assignment(Call& call) {
  const std::string& body = call.request.body;
  const bool is_yaml = has(lower(call.request.header("content-type")), "yaml");
  const Assignment assignment = is_yaml ? assignment_in_yaml(body, call.request.query, read_settings(call.course).zone)
                                        : from_json<Assignment>(body);
  // One that was fetched, edited and sent back has the keys that are only shown.
  const Messages warnings = is_yaml ? Messages{} : unknown_keys<ShownAssignment>(body);
  ShownAssignment added =
      add_assignment(call.course, call.viewer, assignment, take_switch(call.request.query, "replace"));
  append(added.warnings, warnings);
  return json_response(to_json(added));
}

Response get_assignment(Call& call) {
  return json_response(to_json(show_assignment(call.course, call.viewer, call.captured.at(0))));
}

GradeOptions grade_options(Fields& query) {
  return {.files = take_switch(query, "source"), .no_lower = take_switch(query, "no_lower")};
}

Response get_grades(Call& call) {
  const GradeOptions options = grade_options(call.request.query);
  const ClassResults results =
      read_results(call.course, call.viewer, {.assignments = {call.captured.at(0)}, .options = options});
  return spooled_json_response([&](const OnText& out) {
    write_grades_json(results, options.files, out);
    out("\n");
  });
}

Response get_term(Call& call) {
  const Term term = read_term(call.course, call.viewer, take_switch(call.request.query, "no_lower"));
  const auto no_submissions = [](const Grades&, const OnText&) {};
  return spooled_json_response([&](const OnText& out) {
    stream_json(term, no_submissions, out);
    out("\n");
  });
}

Response get_student(Call& call) {
  return json_response(to_json(read_student(call.course, call.viewer, call.captured.at(0))));
}

Response delete_assignment(Call& call) {
  return json_response(to_json(
      remove_assignment(call.course, call.viewer, call.captured.at(0), take_switch(call.request.query, "dry_run"))));
}

Response post_decision(Call& call) {
  auto decision = from_json<Decision>(call.request.body);
  decision.assignment = call.captured.at(0);
  decision = decide(call.course, call.viewer, decision);
  append(decision.warnings, unknown_keys<Decision>(call.request.body));
  return json_response(to_json(decision));
}

Response delete_decision(Call& call) { return json_response(to_json(undo(call.course, call.viewer, call.number()))); }

Response post_export(Call& call) {
  const auto made = from_json<GradeExport>(call.request.body);
  return json_response(to_json(record_export(call.course, call.viewer, call.captured.at(0), made)));
}

Response post_term_export(Call& call) {
  return json_response(to_json(record_export(call.course, call.viewer, from_json<TermExport>(call.request.body))));
}

Response post_release(Call& call) {
  return json_response(to_json(release_grades(call.course, call.viewer, call.captured.at(0))));
}

Response get_scoreboard(Call& call) {
  return json_response(to_json(read_scoreboard(call.course, call.viewer, call.captured.at(0))));
}

Response post_scoreboard(Call& call) {
  Fields fields = flat_json(call.request.body);
  if (!fields.contains("open")) throw InputError{"`open` is missing; send true or false"};
  return json_response(
      to_json(open_scoreboard(call.course, call.viewer, call.captured.at(0), take_switch(fields, "open"))));
}

}  // namespace

Routes assignment_routes() {
  return {{"GET", "/api/v1/assignments", Action::ReadCourse, get_assignments},
          {"POST", "/api/v1/assignments", Action::SetWork, post_assignment},
          {"GET", "/api/v1/assignments/{name}", Action::ReadCourse, get_assignment},
          {"DELETE", "/api/v1/assignments/{name}", Action::SetWork, delete_assignment},
          {"GET", "/api/v1/assignments/{name}/grades", Action::ReadGrades, get_grades},
          {"POST", "/api/v1/assignments/{name}/decisions", Action::Decide, post_decision},
          {"POST", "/api/v1/assignments/{name}/exports", Action::ReadGrades, post_export},
          {"POST", "/api/v1/assignments/{name}/release", Action::SetWork, post_release},
          {"GET", "/api/v1/assignments/{name}/scoreboard", Action::ReadCourse, get_scoreboard},
          {"POST", "/api/v1/assignments/{name}/scoreboard", Action::SetWork, post_scoreboard},
          {"DELETE", "/api/v1/decisions/{id}", Action::Decide, delete_decision},
          {"GET", "/api/v1/users/{name}", Action::ReadGrades, get_student},
          {"GET", "/api/v1/term", Action::ReadGrades, get_term},
          {"POST", "/api/v1/term/exports", Action::ReadGrades, post_term_export}};
}

}  // namespace judge::http
