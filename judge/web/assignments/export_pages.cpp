// The term's grades, and taking grades away as files.

#include "judge/classroom/sheets/gradebook.hpp"
#include "judge/service/assignments/grades.hpp"
#include "judge/service/assignments/publishing.hpp"
#include "judge/web/classes/class_view.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

std::string falls_sentence(const PageCall& call, const Term& term) {
  LocalBackend backend = call.backend();
  Strings texts;
  for (const Falls& falls : falls_in(backend, term)) texts.push_back(falls.text);
  return join(texts, "; ");
}

/// A download cannot warn, so the page has to have done so.
void publish(PageCall& call, const Term& term) {
  if (call.filled("draft")) return;
  const bool no_lower = call.filled("no_lower").has_value();
  const std::string falls = falls_sentence(call, term);
  if (!no_lower && !falls.empty() && falls != call.form.field("falls"))
    throw InputError{"this would publish " + falls +
                         ", which the page did not show yet; reload it, and choose whether to keep the marks",
                     Refusal::Conflict};
  LocalBackend backend = call.backend();
  publish_grades(backend, term, no_lower);
}

Response post_download(PageCall& call) {
  const bool no_lower = call.filled("no_lower").has_value();
  const Term term = term_of({read_grades(call.course, call.viewer, call.captured.at(0), {.no_lower = no_lower})});
  const Grades& grades = term.assignments.front();
  std::string bytes = grades_csv(sheet_of(term));
  if (const File* own = call.form.file("gradebook")) {
    const Gradebook book{own->bytes, own->name, call.filled("column"),
                         checked_encoding(call.filled("encoding").value_or(""))};
    Gradebook::Filled filled = book.fill(sheet_of(term));
    if (book.list().encoding.guessed) filled.warnings.push_back(guess_warning(own->name, book.list().encoding));
    if (!filled.warnings.empty() && !call.filled("anyway"))
      throw InputError{join(texts_of(filled.warnings), "\n") + "\nCorrect that, or tick “even with warnings”."};
    bytes = filled.bytes;
  }
  publish(call, term);
  return csv_download(grades.assignment.name, std::move(bytes));
}

Response get_term_page(PageCall& call) {
  const Term term = read_term(call.course, call.viewer);
  const auto is_published = [](const Grades& grades) { return grades.published_at.has_value(); };
  const Sheet sheet = sheet_of(term);
  return call.frame.page(
      "term", "Term",
      {{"class", term.assignments.empty() ? Value{} : class_view(sheet, {}, {}, submission_link, student_link)},
       {"unmarked", unmarked_view(sheet, /*filter=*/{})},
       {"falls", falls_sentence(call, term)},
       {"published", std::ranges::any_of(term.assignments, is_published)}});
}

Response post_term_download(PageCall& call) {
  const Term term = read_term(call.course, call.viewer, call.filled("no_lower").has_value());
  publish(call, term);
  return csv_download("term", grades_csv(sheet_of(term)));
}

}  // namespace

PageRoutes export_pages() {
  return {{"POST", "/assignments/{name}/download", Action::Decide, post_download},
          {"GET", "/term", Action::ReadGrades, get_term_page},
          {"POST", "/term", Action::Decide, post_term_download}};
}

}  // namespace judge::web
