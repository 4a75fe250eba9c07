// Correcting grades, and taking them away as files.

#include "judge/classroom/effects.hpp"
#include "judge/classroom/gradebook.hpp"
#include "judge/model/dates.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/assignments/decisions.hpp"
#include "judge/service/assignments/grade_exports.hpp"
#include "judge/service/assignments/grades.hpp"
#include "judge/web/classes/class_view.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

Response back_to(Visit& visit, const Decision& decision) {
  visit.notices.leave(visit.session, decision.warnings);
  return redirect(target_of({"assignments", decision.assignment}) + "#decisions");
}

Response decided(Visit& visit, Decision decision) {
  decision.assignment = visit.captured.at(0);
  decision.user = visit.form.field("user");
  decision.reason = visit.form.field("reason");
  return back_to(visit, decide(visit.course, visit.viewer, decision));
}

Response post_extension(Visit& visit) {
  if (const auto attempts = visit.filled("attempts")) {
    if (visit.filled("time")) throw InputError{"give more time or more attempts, one at a time"};
    return decided(visit, {.kind = DecisionKind::Attempts, .attempts = parse_integer(*attempts)});
  }
  const std::string zone = show_assignment(visit.course, visit.viewer, visit.captured.at(0)).zone;
  Decision extension = parse_extension(visit.filled("time").value_or(""), zone);
  if (const auto from = visit.filled("from")) extension.opens = read_exact_time(*from, zone);
  return decided(visit, extension);
}

Response post_adjustment(Visit& visit) {
  Decision decision{.kind = parse_name<DecisionKind>(visit.form.field("kind")).value_or(DecisionKind::Score)};
  if (decision.kind == DecisionKind::Score) decision = parse_points(visit.form.field("score"));
  decision.problem = visit.filled("problem");
  return decided(visit, decision);
}

Response post_undo(Visit& visit) { return back_to(visit, undo(visit.course, visit.viewer, visit.number())); }

std::string falls_in(Visit& visit, const Term& term) {
  Strings falls;
  for (const Grades& grades : term.assignments) falls.push_back(falls_text(grades));
  falls.push_back(falls_text(record_export(visit.course, visit.viewer, export_of(term, true))));
  std::erase(falls, "");
  return join(falls, "; ");
}

/// A download cannot warn, so the page has to have done so.
void publish(Visit& visit, const Term& term) {
  if (visit.filled("draft")) return;
  const bool no_lower = visit.filled("no_lower").has_value();
  const std::string falls = falls_in(visit, term);
  if (!no_lower && !falls.empty() && falls != visit.form.field("falls"))
    throw InputError{"this would publish " + falls +
                         ", which the page did not show yet; reload it, and choose whether to keep the marks",
                     Refusal::Conflict};
  for (const Grades& grades : term.assignments)
    record_export(visit.course, visit.viewer, grades.assignment.name, export_of(grades, no_lower));
  record_export(visit.course, visit.viewer, export_of(term, false));
}

Response post_download(Visit& visit) {
  const bool no_lower = visit.filled("no_lower").has_value();
  const Term term = term_of({read_grades(visit.course, visit.viewer, visit.captured.at(0), {.no_lower = no_lower})});
  const Grades& grades = term.assignments.front();
  std::string bytes = grades_csv(sheet_of(term));
  if (const File* own = visit.form.file("gradebook")) {
    const Gradebook book{own->bytes, own->name, visit.filled("column"),
                         checked_encoding(visit.filled("encoding").value_or(""))};
    Gradebook::Filled filled = book.fill(sheet_of(term));
    if (book.list().encoding.guessed) filled.warnings.push_back(guess_warning(own->name, book.list().encoding));
    if (!filled.warnings.empty() && !visit.filled("anyway"))
      throw InputError{join(texts_of(filled.warnings), "\n") + "\nMend that, or tick “even with warnings”."};
    bytes = filled.bytes;
  }
  publish(visit, term);
  return csv_download(grades.assignment.name, std::move(bytes));
}

Response get_term_page(Visit& visit) {
  const Term term = read_term(visit.course, visit.viewer);
  const auto is_published = [](const Grades& grades) { return grades.published_at.has_value(); };
  return visit.frame.page(
      "term", "Term",
      {{"class",
        term.assignments.empty() ? Value{} : class_view(sheet_of(term), {}, {}, submission_link, student_link)},
       {"falls", falls_in(visit, term)},
       {"published", std::ranges::any_of(term.assignments, is_published)}});
}

Response post_term_download(Visit& visit) {
  const Term term = read_term(visit.course, visit.viewer, visit.filled("no_lower").has_value());
  publish(visit, term);
  return csv_download("term", grades_csv(sheet_of(term)));
}

Response get_student_page(Visit& visit) {
  const StudentRecord record = read_student(visit.course, visit.viewer, visit.captured.at(0));
  const auto titles = problem_titles(visit);
  List assignments;
  for (const ShownAssignment& a : record.assignments)
    assignments.push_back(with(assignment_view(visit, a, titles), {{"dropped", contains(record.dropped, a.name)},
                                                                   {"decisions", decision_rows(a.decisions, a.zone)}}));
  const auto slip_days = record.slip_days_left;
  return visit.frame.page("user", name_and_id(record.user.id, record.user.name),
                          {{"total", score_text(record.total)},
                           {"excused", record.excused},
                           {"max_score", record.max_score},
                           {"aliases", texts(record.user.aliases)},
                           {"slip_days_left", slip_days ? counted(static_cast<size_t>(*slip_days), "slip day") : ""},
                           {"list_link", target_of({"submissions"}, {{"user", record.user.id}})},
                           {"assignments", std::move(assignments)}});
}

}  // namespace

PageRoutes grade_pages() {
  return {{"POST", "/assignments/{name}/extend", Action::Decide, post_extension},
          {"POST", "/assignments/{name}/adjust", Action::Decide, post_adjustment},
          {"POST", "/decisions/{id}/undo", Action::Decide, post_undo},
          {"POST", "/assignments/{name}/download", Action::Decide, post_download},
          {"GET", "/users/{name}", Action::ReadGrades, get_student_page},
          {"GET", "/term", Action::ReadGrades, get_term_page},
          {"POST", "/term", Action::Decide, post_term_download}};
}

}  // namespace judge::web
