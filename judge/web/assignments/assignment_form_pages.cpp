// Setting, editing and copying an assignment.

#include "judge/classroom/assignments/assignment_fields.hpp"
#include "judge/classroom/grades/grade_notices.hpp"
#include "judge/model/zones.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

constexpr const char* kUsualPoints = "100";

List problem_rows(const PageCall& call, std::vector<AssignmentFields::Part> parts) {
  std::map<std::string, std::string> titles = problem_titles(call);
  for (const AssignmentFields::Part& part : parts) titles.try_emplace(part.problem, part.problem);
  // Without scripts, these are all the rows that there are to fill.
  constexpr size_t kSpareRows = 3;
  parts.resize(parts.size() + kSpareRows, {.points = kUsualPoints});

  List rows;
  for (const AssignmentFields::Part& part : parts) {
    List options;
    for (const auto& [id, title] : titles)
      options.push_back({{"value", id}, {"label", name_and_id(id, title)}, {"selected", id == part.problem}});
    rows.push_back({{"number", rows.size()}, {"options", std::move(options)}, {"points", part.points}});
  }
  return rows;
}

Object date_view(const std::string& key, const std::string& label, const std::string& text) {
  // A browser's picker holds no zone, and shows seconds only if it is told to.
  return {{"key", key},
          {"label", label},
          {"text", text},
          {"type", text.ends_with('Z') ? "text" : "datetime-local"},
          {"has_seconds", std::ranges::count(text, ':') > 1}};
}

Object form_view(const PageCall& call, Assignment assignment) {
  // The dates must not be read back in another zone than they are shown in.
  if (assignment.zone.empty() && assignment.has_dates()) assignment.zone = machine_zone_name();
  if (assignment.zone.empty() && assignment.has_dates()) assignment.zone = "UTC";
  const AssignmentFields fields = fields_of(assignment);
  Object view;
  for (const auto& [key, text] : fields.texts) view[key] = text;
  return with(std::move(view), {{"problems", problem_rows(call, fields.parts)},
                                {"dates", List{date_view("opens", "Opens", fields.texts.at("opens")),
                                               date_view("due", "Due", fields.texts.at("due")),
                                               date_view("closes", "Closes to late work", fields.texts.at("closes"))}},
                                {"counts", choices({"best", "latest"}, name_of(assignment.count))},
                                {"exam", assignment.exam},
                                {"scoreboard", assignment.shows_scoreboard()}});
}

Assignment assignment_in_form(const PageCall& call) {
  AssignmentFields fields;
  for (const auto& [key, unused] : fields_of({}).texts) fields.texts[key] = call.form.field(key);
  if (!call.filled("scoreboard")) fields.texts["scoreboard"] = "false";
  for (size_t number = 0; call.form.fields.contains("problem_" + std::to_string(number)); ++number)
    fields.parts.push_back({.problem = call.form.field("problem_" + std::to_string(number)),
                            .points = call.form.field("points_" + std::to_string(number))});
  return read_assignment(fields, call.zone);
}

Response to_its_page(PageCall& call, const ShownAssignment& saved) {
  // Its page has the warnings that last.
  const Messages lasting = show_assignment(call.course, call.viewer, saved.name).warnings;
  Messages news = saved.warnings;
  std::erase_if(news, [&](const Message& warning) { return contains(lasting, warning); });
  if (!saved.moves.empty()) news.emplace_back(moves_text(saved.moves));
  call.notices.leave(call.session, news);
  return redirect(target_of({"assignments", saved.name}));
}

Response get_new_assignment(PageCall& call) {
  const std::string original = call.asked("copy");
  Assignment assignment{.zone = call.zone};
  if (!original.empty()) {
    assignment = show_assignment(call.course, call.viewer, original);
    assignment.name.clear();
  }
  if (const std::string problem = call.asked("problem"); !problem.empty())
    assignment.parts = {{.problem = problem, .points = *parse_number(kUsualPoints)}};
  return call.frame.page("assignment-form", original.empty() ? "Set an assignment" : "Copy " + original,
                         with(form_view(call, assignment), {{"action", "/assignments"}, {"back", "/"}}));
}

Response post_new_assignment(PageCall& call) {
  const bool is_yaml = call.form.fields.contains("yaml");
  const Assignment assignment =
      is_yaml ? parse_assignment(call.form.field("yaml"), /*source=*/"", /*encoding=*/"", call.zone)
              : assignment_in_form(call);
  if (!is_yaml && contains(assignment_names(call), assignment.name))
    throw InputError{"there is an assignment " + assignment.name + " already; choose another name, or edit that one",
                     Refusal::Conflict};
  return to_its_page(call, add_assignment(call.course, call.viewer, assignment, call.filled("replace").has_value()));
}

Response get_assignment_edit(PageCall& call) {
  const Assignment assignment = show_assignment(call.course, call.viewer, call.captured.at(0));
  return call.frame.page("assignment-form", "Edit " + heading_of(assignment),
                         with(form_view(call, assignment), {{"action", target_of(call.request.path)},
                                                            {"back", target_of({"assignments", assignment.name})},
                                                            {"version", version_of(assignment)}}));
}

Response post_assignment_edit(PageCall& call) {
  call.form.fields["name"] = call.captured.at(0);
  return to_its_page(call, add_assignment(call.course, call.viewer, assignment_in_form(call), /*replace=*/true,
                                          call.form.field("version")));
}

}  // namespace

PageRoutes assignment_form_pages() {
  // An assignment may be called `new`, so the form is not under /assignments.
  return {{"GET", "/new/assignment", Action::SetWork, get_new_assignment},
          {"POST", "/assignments", Action::SetWork, post_new_assignment},
          {"GET", "/assignments/{name}/edit", Action::SetWork, get_assignment_edit},
          {"POST", "/assignments/{name}/edit", Action::SetWork, post_assignment_edit}};
}

}  // namespace judge::web
