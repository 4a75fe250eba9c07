#include "judge/cli/classes/report_files.hpp"

#include "judge/classroom/grades/grade_notices.hpp"
#include "judge/classroom/sheets/results_json.hpp"
#include "judge/classroom/sheets/statistics.hpp"
#include "judge/files/written_files.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/warnings.hpp"
#include "judge/service/assignments/publishing.hpp"
#include "judge/web/classes/result_files.hpp"

namespace judge::cli {
namespace {

/// Whoever sends out the whole folder must not send another class's files with it.
void deal_with_leftovers(const Context& context, const Path& folder, const web::Written& written) {
  const Path feedback = folder / "feedback";
  const Leftovers leftovers = clear_leftovers(feedback, written.feedback, folder / ".feedback-written");
  if (!leftovers.removed.empty())
    context.err.line(
        {"Removed from " + feedback.string() + ", as not of this report: " + some_files(leftovers.removed, feedback)});
  std::vector<Path> strays = leftovers.kept;
  append(strays, written.beside_pages);
  if (const Path book = folder / "gradebook.csv"; fs::exists(book) && !contains(written.files, book.native()))
    strays.push_back(book);
  if (!strays.empty())
    context.warn(folder.string() + " also has " + some_files(strays, folder) +
                 ", not of this report; move that away before you hand the files out");
}

std::string advice_on(const Context& context, const Falls& falls) {
  if (falls.assignment.empty()) return "";
  if (!falls.can_be_kept) return "; that comes of your own decisions or edits, which --no-lower does not hold back";
  return "; `" + context.command_line({"report", falls.assignment, "--no-lower", "--out", "DIR"}) +
         "` keeps the marks that judging has lowered, at any time";
}

}  // namespace

Options ReportFiles::options() {
  Options all{{"out", "DIR", "write grades.csv, report.html and a feedback file for each student there"},
              {"gradebook", "FILE", "also write a copy of this Canvas or Moodle CSV file, with the grades filled in"},
              {"column", "NAME", "the gradebook's column to fill (default: Grade)"},
              {"draft", "", "write the files, and do not record the grades as published"}};
  append(all, comparison_options());
  return all;
}

ReportFiles::ReportFiles(Context& context, const std::string& encoding)
    : context_{context}, folder_{context.arguments.value("out")}, earlier_{earlier_work_from(context)} {
  const Arguments& arguments = context.arguments;
  for (const Option& option : options())
    if (arguments.has(option.name) && !folder_)
      throw InputError{"--" + option.name + " is for the files of --out; add --out DIR"};
  if (arguments.has("column") && !arguments.has("gradebook"))
    throw InputError{"--column is a column of --gradebook; add that"};
  if (folder_ && fs::exists(*folder_) && !fs::is_directory(*folder_))
    throw InputError{folder_->string() + " is a file; --out takes a folder"};
  if (const auto file = arguments.value("gradebook")) {
    gradebook_.emplace(read_file(*file, kMaxSheetSize), *file, arguments.value("column"), encoding);
    std::error_code missing;
    for (const char* result : {"gradebook.csv", "grades.csv"})
      if (fs::equivalent(*file, *folder_ / result, missing))
        throw InputError{"the results would overwrite " + *file + "; choose another folder for --out"};
  }
}

void ReportFiles::write(const ClassResults& results, const Sheet& sheet) const {
  const bool will_publish = sheet.by_policy && !context_.arguments.has("draft");
  if (const auto cause = context_.backend().why_read_only(); cause && will_publish)
    throw InputError{"the grades cannot be recorded as published, since the course is read-only: " + *cause +
                     "; add --draft to write the files all the same"};
  for (const SubmissionBrief* work : submissions_in(sheet))
    if (work->has_warnings) context_.warn(results.submissions.without_files(work->id).warnings);
  const web::ReportSource source{.results = results,
                                 .sheet = sheet,
                                 .compared = earlier_.with(results.submissions, ids_in(sheet)),
                                 .zone = context_.zone()};
  const Fd turn = take_turn_at(
      *folder_, [&] { context_.err.line({"Waiting for another export into " + folder_->string() + " to end"}); });
  const web::Written written = web::write_results(source, gradebook_ ? &*gradebook_ : nullptr, *folder_,
                                                  context_.languages(), Installation::own());
  for (const Message& warning : written.warnings)
    context_.err.line({{"Gradebook: " + with_remedy(warning), Style::Warning}});
  if (!written.excused.empty())
    context_.err.line({"Gradebook: excused, and left as they were: " + join(written.excused, ", ")});
  context_.err.line({"Wrote " + join(written.files, ", ")});
  deal_with_leftovers(context_, *folder_, written);
  context_.warn(unmarked_text(sheet));
}

void ReportFiles::publish(const Term& term) const {
  if (term.assignments.empty()) return;
  const bool draft = context_.arguments.has("draft");
  const std::vector<Falls> all_falls = falls_in(context_.backend(), term);
  if (!draft) publish_grades(context_.backend(), term, context_.arguments.has("no-lower"));
  for (const Falls& falls : all_falls)
    context_.warn((draft ? "an export would publish " : "this publishes ") + falls.text + advice_on(context_, falls));
  if (draft) context_.err.line({"This is a draft; nothing is recorded as published."});
}

void warn_of_doubts(const Context& context, const ClassResults& results) {
  const Term& term = results.term;
  for (const Grades& grades : term.assignments) {
    if (results.any_is_stale(counting_in(grades)))
      context.warn("some verdicts are older than an edit to their problem; run `" +
                   context.command_line({"rejudge", "--assignment", grades.assignment.name}) + "`");
    if (term.assignments.size() > 1 && !grades.assignment.has_opened(now()))
      context.warn(grades.assignment.name + " has not opened yet, and counts as zero for everyone");
    if (const std::string undated = undated_text(grades); !undated.empty())
      context.warn(undated + "; to say when it came, grade the same download again with --at TIME");
  }
}

bool printed_results_as_json(const Context& context, const ClassResults& results) {
  if (!context.wants_json()) return false;
  const OnText print = [&](std::string_view piece) { context.out.data(piece); };
  if (results.batch)
    write_batch_json(results, /*with_files=*/false, print);
  else
    write_term_json(results, /*with_files=*/false, print);
  print("\n");
  return true;
}

}  // namespace judge::cli
