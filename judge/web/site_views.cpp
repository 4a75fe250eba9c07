#include "judge/web/site_views.hpp"

#include <fmt/core.h>

#include <set>

#include "judge/classroom/assignments/deadlines.hpp"
#include "judge/classroom/sheets/statistics.hpp"
#include "judge/classroom/similarity/similarity.hpp"
#include "judge/http/api.hpp"
#include "judge/model/filter_text.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/classes/earlier_work.hpp"
#include "judge/service/problems/problems.hpp"
#include "judge/service/visibility.hpp"
#include "judge/web/classes/class_view.hpp"

namespace judge::web {
namespace {

List part_rows(const PageCall& call, const ShownAssignment& a, const std::map<std::string, std::string>& titles) {
  const std::optional<Time>& hidden_before = call.viewer.exam_since;
  List parts;
  for (size_t i = 0; i < a.parts.size(); ++i) {
    const std::string& problem = a.parts[i].problem;
    const Grade::Part own = a.grade ? a.grade->parts[i] : Grade::Part{};
    const bool readable = titles.contains(problem);
    const bool work_shows =
        own.submission && (!hidden_before || (own.submitted_at && *own.submitted_at >= *hidden_before));
    parts.push_back({{"problem", readable ? titles.at(problem) : problem},
                     {"problem_link", readable ? target_of({"problems", problem}, {{"assignment", a.name}}) : ""},
                     {"points", a.parts[i].points},
                     {"score", score_text(own.score)},
                     {"part_excused", own.excused},
                     {"full", own.score && shown_score(*own.score) >= shown_score(a.parts[i].points)},
                     {"work_link", work_shows ? submission_link(*own.submission) : ""}});
  }
  return parts;
}

/// For time.html in a list, where the zone stands apart.
Object listed_time_view(Time time, const std::string& zone) {
  const std::string local = format_local_time(time, zone);
  const size_t space = local.rfind(' ');
  return {{"iso", format_time(time)}, {"clock", local.substr(0, space)}, {"zone_name", local.substr(space + 1)}};
}

ClassLinks site_links() { return {.submission = submission_link, .student = student_link}; }

std::string asked_section(const PageCall& call) { return normalised(trim(call.asked("section"))); }

Sheet asked_part_of(const PageCall& call, const Sheet& sheet) {
  const std::string section = asked_section(call);
  return section.empty() ? sheet : section_of(sheet, section);
}

Object section_chooser(const PageCall& call, const Sheet& whole) {
  const std::string asked = asked_section(call);
  const List sections = section_choices(sections_in(whole), asked);
  return {{"chooses_section", !sections.empty()},
          {"sections", sections},
          {"chosen_section", asked},
          {"class_size", counted(whole.rows.size(), "student")}};
}

}  // namespace

std::string submission_link(SubmissionId id) { return "/submissions/" + std::to_string(id); }

std::string student_link(const std::string& user) { return target_of({"users", user}); }

std::string heading_of(const Assignment& assignment) {
  return assignment.title.empty() ? assignment.name : assignment.title;
}

Strings assignment_names(const PageCall& call) {
  Strings names;
  for (const Assignment& assignment : list_assignments(call.course, call.viewer).assignments)
    names.push_back(assignment.name);
  return names;
}

List texts(const Strings& lines) {
  List items;
  for (const std::string& line : lines) items.push_back({{"text", line}});
  return items;
}

List texts(const Messages& messages) { return texts(texts_of(messages)); }

std::string language_of(const PageCall& call) {
  const std::string asked = call.asked("lang");
  return asked.empty() ? lower(call.request.header("accept-language").substr(0, 2)) : asked;
}

List choices(const Strings& values, const std::string& chosen) {
  List options;
  for (const std::string& value : values) options.push_back({{"value", value}, {"selected", value == chosen}});
  return options;
}

List section_choices(Strings sections, const std::string& chosen) {
  const auto known = std::ranges::find(sections, lower(chosen), lower);
  if (known != sections.end()) return choices(sections, *known);
  if (!chosen.empty()) sections.push_back(chosen);
  return choices(sections, chosen);
}

std::map<std::string, std::string> problem_titles(const PageCall& call) {
  std::map<std::string, std::string> titles;
  for (const ProblemSummary& problem : list_problems(call.course, call.viewer, Purpose::Read).problems) {
    const std::string title = translated(problem.title, language_of(call));
    titles[problem.id] = title.empty() ? problem.id : title;
  }
  return titles;
}

bool may_attempt(const PageCall& call, const std::string& problem) {
  return contains(problem_ids_for(call.course, call.viewer, Purpose::Attempt, call.course.clock()), problem);
}

Response page_with_error(const PageCall& call, const std::string& name, const std::string& title, Object view,
                         const InputError& error) {
  view["error"] = error.what();
  Response response = call.frame.page(name, title, std::move(view));
  response.status = http::fault_of(error, /*log=*/[](const Message&) {}).status;
  return response;
}

List submission_rows(const Page& page, const std::string& zone) {
  List rows;
  for (const Submission& s : page.submissions)
    rows.push_back(with(verdict_view(s), {{"id", s.id},
                                          {"when", listed_time_view(s.submitted_at.value_or(s.received_at), zone)},
                                          {"user", name_and_id(s.user, s.name)},
                                          {"user_link", student_link(s.user)},
                                          {"problem", s.problem},
                                          {"language", s.language},
                                          {"score", score_text(s.judgement.score)},
                                          {"max_score", s.judgement.max_score},
                                          {"stale", s.stale},
                                          {"close", s.judgement.close},
                                          {"unmarked", awaits_marks(s.judgement)}}));
  return rows;
}

List filter_fields(Filter filter) {
  filter.cursor.reset();
  List fields;
  for (const auto& [name, value] : text_of(filter)) fields.push_back({{"name", name}, {"value", value}});
  return fields;
}

List decision_rows(const std::vector<Decision>& decisions, const std::string& zone) {
  List rows;
  for (const Decision& d : decisions)
    rows.push_back({{"id", d.id},
                    {"user", name_and_id(d.user, d.name)},
                    {"what", decision_text(d, zone)},
                    {"reason", d.reason},
                    {"by", d.by},
                    {"when", time_view(d.at, zone)},
                    {"no_effect", d.no_effect},
                    {"undone_by", d.undone_at ? d.undone_by : ""}});
  return rows;
}

Object assignment_view(const PageCall& call, const ShownAssignment& a,
                       const std::map<std::string, std::string>& titles) {
  const Grade grade =
      a.grade.value_or(Grade{.deadlines = deadlines_of(a, {}), .absent = true, .attempts_allowed = a.attempts});
  const Deadlines& deadlines = grade.deadlines;
  return {{"heading", heading_of(a)},
          {"link", target_of({"assignments", a.name})},
          {"phase", name_of(a.phase)},
          {"exam", a.exam},
          {"opens", time_view(a.phase == Phase::Upcoming ? deadlines.opens : std::nullopt, a.zone)},
          {"due", time_view(deadlines.due, a.zone)},
          {"closes", time_view(deadlines.closes, a.zone)},
          {"extended", deadlines != deadlines_of(a, {})},
          {"grace", a.grace > Millis{0} ? format_span(a.grace) : ""},
          {"penalty", late_penalty_text(a)},
          {"slip_days",
           grade.slip_days_available > 0 ? fmt::format("{} of {}", grade.slip_days, grade.slip_days_available) : ""},
          {"attempts", grade.attempts_allowed ? counted(static_cast<size_t>(*grade.attempts_allowed), "attempt") : ""},
          {"weight", score_text(a.weight)},
          {"count", name_of(a.count)},
          {"total", grade.absent ? "" : score_text(grade.total)},
          {"excused", grade.excused},
          {"max_score", a.max_score()},
          {"parts", part_rows(call, a, titles)},
          {"remarks", texts(grade.notes)},
          {"explained", !grade.explanation.empty()},
          {"steps", texts(grade.explanation)},
          {"has_scoreboard", may_see_scoreboard(call.viewer, a)}};
}

Value unmarked_view(const Sheet& sheet, Fields filter) {
  const std::string text = unmarked_text(sheet);
  if (text.empty()) return {};
  filter["unmarked"] = "true";
  return Object{{"text", text}, {"list_link", target_of({"submissions"}, filter)}};
}

Object grid_page(const PageCall& call, const Sheet& sheet) {
  return with(grid_view(asked_part_of(call, sheet), site_links()), section_chooser(call, sheet));
}

Object class_page(const PageCall& call, const Sheet& sheet, const SubmissionSpool& spool) {
  constexpr size_t kMostPairs = 10 * kPairsShown;
  const Sheet shown = asked_part_of(call, sheet);
  LocalBackend backend = call.backend();
  const EarlierWork only_starter_code{backend, /*request=*/{}, /*warn=*/{}};
  Comparable work = only_starter_code.with(spool, ids_in(shown));
  // Code is copied across sections too.
  const std::set<SubmissionId> in_section{work.spooled.begin(), work.spooled.end()};
  for (const SubmissionId id : ids_in(sheet))
    if (!in_section.contains(id)) work.spooled_earlier.push_back(id);

  const bool wants_more = call.asked("pairs") == "more";
  Object view =
      class_view(shown, spool, work, call.course.languages(), site_links(), wants_more ? kMostPairs : kPairsShown);
  Fields more = call.request.query;
  more["pairs"] = "more";
  view["more_pairs_link"] = wants_more ? "" : target_of(call.request.path, more) + "#similar";
  return with(std::move(view), section_chooser(call, sheet));
}

}  // namespace judge::web
