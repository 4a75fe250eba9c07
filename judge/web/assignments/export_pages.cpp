// The term's grades, and taking the grades of a batch, an assignment or the term away as files.

#include "judge/classroom/sheets/statistics.hpp"
#include "judge/files/archive.hpp"
#include "judge/service/assignments/grades.hpp"
#include "judge/service/assignments/publishing.hpp"
#include "judge/service/classes/earlier_work.hpp"
#include "judge/web/classes/report.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

enum class WantedFile : uint8_t { Grades, Gradebook, Report, Feedback, Everything };

WantedFile wanted_file(const PageCall& call) {
  const std::map<std::string, WantedFile> by_name{{"grades", WantedFile::Grades},
                                                  {"gradebook", WantedFile::Gradebook},
                                                  {"report", WantedFile::Report},
                                                  {"feedback", WantedFile::Feedback},
                                                  {"everything", WantedFile::Everything}};
  const std::string name = call.filled("what").value_or(call.form.file("gradebook") ? "gradebook" : "grades");
  if (!by_name.contains(name))
    throw InputError{"`what` is grades, gradebook, report, feedback or everything, not `" + name + "`"};
  return by_name.at(name);
}

GradeOptions grade_options_in(const PageCall& call) {
  const WantedFile wanted = wanted_file(call);
  return {.files = wanted != WantedFile::Grades && wanted != WantedFile::Gradebook,
          .no_lower = call.filled("no_lower").has_value()};
}

std::string falls_sentence(const PageCall& call, const Term& term) {
  LocalBackend backend = call.backend();
  Strings texts;
  for (const Falls& falls : falls_in(backend, term)) texts.push_back(falls.text);
  return join(texts, "; ");
}

/// A download cannot warn, so the page has to have done so.
void require_falls_were_shown(const PageCall& call, const Term& term) {
  const std::string falls = falls_sentence(call, term);
  if (call.filled("no_lower") || falls.empty() || falls == call.form.field("falls")) return;
  throw InputError{"this would publish " + falls +
                       ", which the page did not show yet; reload it, and choose whether to keep the marks",
                   Refusal::Conflict};
}

std::string filled_gradebook(const PageCall& call, const Sheet& sheet) {
  const File* own = call.form.file("gradebook");
  if (!own) throw InputError{"choose the gradebook to fill in: the CSV file that Canvas or Moodle exports"};
  const Gradebook book{own->bytes, own->name, call.filled("column"),
                       checked_encoding(call.filled("encoding").value_or(""))};
  Gradebook::Filled filled = book.fill(sheet);
  if (book.list().encoding.guessed) filled.warnings.push_back(guess_warning(own->name, book.list().encoding));
  if (!filled.warnings.empty() && !call.filled("anyway"))
    throw InputError{join(texts_of(filled.warnings), "\n") + "\nCorrect that, or tick “even with warnings”."};
  return std::move(filled.bytes);
}

std::string offline_report(const PageCall& call, const Sheet& sheet, const GradedBatch* batch) {
  LocalBackend backend = call.backend();
  const EarlierWork only_starter_code{backend, /*request=*/{}, /*warn=*/{}};
  const Results results{
      .sheet = sheet, .batch = batch, .compared = only_starter_code.with(submissions_in(sheet)), .zone = call.zone};
  return report_html(results, call.course.languages(), call.frame.templates);
}

/// As `write_results` lays them out in a folder.
Files all_result_files(const PageCall& call, const Sheet& sheet, const GradedBatch* batch) {
  Files files{{.name = "grades.csv", .bytes = grades_csv(sheet)}};
  if (call.form.file("gradebook")) files.push_back({.name = "gradebook.csv", .bytes = filled_gradebook(call, sheet)});
  files.push_back({.name = "report.html", .bytes = offline_report(call, sheet, batch)});
  append(files, feedback_files(sheet));
  return files;
}

Response wanted_download(const PageCall& call, const std::string& name, const Sheet& sheet, const GradedBatch* batch) {
  switch (wanted_file(call)) {
    case WantedFile::Grades: break;
    case WantedFile::Gradebook: return csv_download(name + "-gradebook", filled_gradebook(call, sheet));
    case WantedFile::Report:
      return file_download(name + "-report.html", "text/html; charset=utf-8", offline_report(call, sheet, batch));
    case WantedFile::Feedback:
      return file_download(name + "-feedback.zip", "application/zip", zipped(feedback_files(sheet)));
    case WantedFile::Everything:
      return file_download(name + "-results.zip", "application/zip", zipped(all_result_files(call, sheet, batch)));
  }
  return csv_download(name, grades_csv(sheet));
}

/// Records the grades as published once the file is made, unless it is a draft.
Response publishing_download(const PageCall& call, const std::string& name, const Term& term,
                             const GradedBatch* batch = nullptr) {
  const bool is_for_staff_alone = wanted_file(call) == WantedFile::Report;
  if (call.filled("draft") || is_for_staff_alone) return wanted_download(call, name, sheet_of(term), batch);
  require_falls_were_shown(call, term);
  Response response = wanted_download(call, name, sheet_of(term), batch);
  LocalBackend backend = call.backend();
  publish_grades(backend, term, call.filled("no_lower").has_value());
  return response;
}

Response post_download(PageCall& call) {
  const Term term = term_of({read_grades(call.course, call.viewer, call.captured.at(0), grade_options_in(call))});
  return publishing_download(call, term.assignments.front().assignment.name, term);
}

/// A batch that is for an assignment gives that assignment's grades, unless its own scores are asked for.
Response post_batch_download(PageCall& call) {
  const GradeOptions options = grade_options_in(call);
  const GradedBatch batch = call.backend().batch(call.captured.at(0), {.files = options.files});
  if (!batch.assignment || call.filled("of_batch")) return wanted_download(call, batch.name, sheet_of(batch), &batch);
  const Term term = term_of({read_grades(call.course, call.viewer, *batch.assignment, options)});
  return publishing_download(call, *batch.assignment, term, &batch);
}

Response get_term_page(PageCall& call) {
  const Term term = read_term(call.course, call.viewer);
  const auto is_published = [](const Grades& grades) { return grades.published_at.has_value(); };
  const Sheet sheet = sheet_of(term);
  return call.frame.page("term", "Term",
                         {{"class", term.assignments.empty() ? Value{} : grid_page(call, sheet)},
                          {"link", "/term"},
                          {"unmarked", unmarked_view(sheet, /*filter=*/{})},
                          {"falls", may(call.viewer, Action::Decide) ? falls_sentence(call, term) : ""},
                          {"published", std::ranges::any_of(term.assignments, is_published)}});
}

Response post_term_download(PageCall& call) {
  const GradeOptions options = grade_options_in(call);
  Term term = read_term(call.course, call.viewer, options.no_lower);
  if (options.files) {
    Strings names;
    names.reserve(term.assignments.size());
    for (const Grades& grades : term.assignments) names.push_back(grades.assignment.name);
    LocalBackend backend = call.backend();
    term = term_over(backend, names, options);
  }
  return publishing_download(call, "term", term);
}

/// A link changes nothing, so what it gives is a draft. Its parameters stand for the form's fields.
template <Response (*answer_form)(PageCall&)>
Response get_draft(PageCall& call) {
  call.form.fields = call.request.query;
  call.form.fields["draft"] = "on";
  return answer_form(call);
}

}  // namespace

PageRoutes export_pages() {
  constexpr Bytes kWithGradebook = kMaxSheetSize + kMiB;
  return {{"GET", "/assignments/{name}/download", Action::ReadGrades, get_draft<post_download>},
          {"POST", "/assignments/{name}/download", Action::Decide, post_download, kWithGradebook},
          {"GET", "/batches/{name}/download", Action::ReadGrades, get_draft<post_batch_download>},
          {"POST", "/batches/{name}/download", Action::Decide, post_batch_download, kWithGradebook},
          {"GET", "/term", Action::ReadGrades, get_term_page},
          {"POST", "/term", Action::Decide, post_term_download},
          {"GET", "/term/download", Action::ReadGrades, get_draft<post_term_download>},
          {"POST", "/term/download", Action::Decide, post_term_download, kWithGradebook}};
}

}  // namespace judge::web
