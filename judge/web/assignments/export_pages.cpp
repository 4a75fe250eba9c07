// The term's grades, and taking the grades of a batch, an assignment or the term away as files.

#include "judge/classroom/sheets/statistics.hpp"
#include "judge/files/zip_writer.hpp"
#include "judge/service/assignments/grades.hpp"
#include "judge/service/assignments/publishing.hpp"
#include "judge/service/classes/earlier_work.hpp"
#include "judge/service/classes/results.hpp"
#include "judge/web/classes/result_files.hpp"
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

/// Reads no more of each submission than the wanted file shows.
ClassResults results_for(const PageCall& call, ResultsRequest request) {
  const WantedFile wanted = wanted_file(call);
  request.tests = wanted != WantedFile::Grades && wanted != WantedFile::Gradebook;
  request.options = {.files = wanted == WantedFile::Report || wanted == WantedFile::Everything,
                     .no_lower = call.filled("no_lower").has_value()};
  return read_results(call.course, call.viewer, request);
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

void make_offline_report(const PageCall& call, const ClassResults& results, const Sheet& sheet, const OnFile& on_file) {
  LocalBackend backend = call.backend();
  const EarlierWork only_starter_code{backend, /*request=*/{}, /*warn=*/{}};
  const ReportSource source{.results = results,
                            .sheet = sheet,
                            .compared = only_starter_code.with(results.submissions, ids_in(sheet)),
                            .zone = call.zone};
  make_report(source, call.course.languages(), call.frame.templates, on_file);
}

Response zip_download(const std::string& name, const std::function<void(const OnFile&)>& make_files) {
  ZipWriter zip;
  make_files([&](const std::string& file, const Spool& bytes) { zip.add_file(file, bytes); });
  return file_download(name + ".zip", "application/zip", std::move(zip).finish());
}

/// A report with pages comes as a zip.
Response report_download(const PageCall& call, const std::string& name, const ClassResults& results,
                         const Sheet& sheet) {
  if (!is_one_file(sheet))
    return zip_download(name, [&](const OnFile& on_file) { make_offline_report(call, results, sheet, on_file); });
  Spool html;
  make_offline_report(call, results, sheet, [&](const std::string&, Spool bytes) { html = std::move(bytes); });
  return file_download(name + ".html", "text/html; charset=utf-8", std::move(html));
}

Response wanted_download(const PageCall& call, const std::string& name, const ClassResults& results) {
  const Sheet sheet = results.sheet();
  const auto feedback = [&](const OnFile& on_file) { make_feedback(sheet, results.submissions, on_file); };
  // As `write_results` lays them out in a folder.
  const auto everything = [&](const OnFile& on_file) {
    on_file("grades.csv", Spool{grades_csv(sheet)});
    if (call.form.file("gradebook")) on_file("gradebook.csv", Spool{filled_gradebook(call, sheet)});
    make_offline_report(call, results, sheet, on_file);
    feedback(on_file);
  };
  switch (wanted_file(call)) {
    case WantedFile::Grades: break;
    case WantedFile::Gradebook: return csv_download(name + "-gradebook", filled_gradebook(call, sheet));
    case WantedFile::Report: return report_download(call, name + "-report", results, sheet);
    case WantedFile::Feedback: return zip_download(name + "-feedback", feedback);
    case WantedFile::Everything: return zip_download(name + "-results", everything);
  }
  return csv_download(name, grades_csv(sheet));
}

/// Records the grades as published once the file is made, unless it is a draft.
Response publishing_download(const PageCall& call, const std::string& name, const ClassResults& results) {
  const bool is_for_staff_alone = wanted_file(call) == WantedFile::Report;
  if (call.filled("draft") || is_for_staff_alone) return wanted_download(call, name, results);
  require_falls_were_shown(call, results.term);
  Response response = wanted_download(call, name, results);
  LocalBackend backend = call.backend();
  publish_grades(backend, results.term, call.filled("no_lower").has_value());
  return response;
}

Response post_download(PageCall& call) {
  const ClassResults results = results_for(call, {.assignments = {call.captured.at(0)}});
  return publishing_download(call, results.term.assignments.front().assignment.name, results);
}

/// A batch that is for an assignment gives that assignment's grades, unless its own scores are asked for.
Response post_batch_download(PageCall& call) {
  const ClassResults results =
      results_for(call, {.batch = call.captured.at(0), .of_batch = call.filled("of_batch").has_value()});
  if (!results.has_grades()) return wanted_download(call, results.batch->name, results);
  return publishing_download(call, *results.batch->assignment, results);
}

Response get_term_page(PageCall& call) {
  const Term term = read_term(call.course, call.viewer);
  const auto is_published = [](const Grades& grades) { return grades.published_at.has_value(); };
  const Sheet sheet = sheet_of(term, SubmissionSpool{});
  return call.frame.page("term", "Term",
                         {{"class", term.assignments.empty() ? Value{} : grid_page(call, sheet)},
                          {"link", "/term"},
                          {"unmarked", unmarked_view(sheet, /*filter=*/{})},
                          {"falls", may(call.viewer, Action::Decide) ? falls_sentence(call, term) : ""},
                          {"published", std::ranges::any_of(term.assignments, is_published)}});
}

Response post_term_download(PageCall& call) {
  return publishing_download(call, "term", results_for(call, {.whole_term = true}));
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
