#include "judge/web/classes/report.hpp"

#include <fmt/core.h>

#include <set>

#include "judge/classroom/sheets/handback.hpp"
#include "judge/classroom/sheets/statistics.hpp"
#include "judge/files/encoding.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/visibility.hpp"
#include "judge/web/classes/class_view.hpp"
#include "judge/web/submissions/mark_views.hpp"

namespace judge::web {
namespace {

/// Escaped and numbered, a megabyte of source can make seven of HTML. Smaller files are served first, so that a table
/// of data does not crowd out the program.
Submission with_sources_cut(Submission submission) {
  Bytes bytes_left = 96 * kKiB;
  size_t lines_left = 3000;
  if (!submission.files) return submission;
  std::vector<File*> files;
  for (File& file : *submission.files)
    if (!is_binary(file.bytes)) files.push_back(&file);
  std::ranges::stable_sort(files, {}, [](const File* file) { return file->bytes.size(); });
  for (File* file : files) {
    const std::string text = clean_text(file->bytes);
    size_t size = 0;
    while (size < std::min(text.size(), bytes_left) && lines_left > 0) {
      if (text[size] == '\n') --lines_left;
      ++size;
    }
    bytes_left -= size;
    if (size < text.size())
      file->bytes =
          fmt::format("{}\n(the rest is left out here; submission {} has it all)", shorten(text, size), submission.id);
  }
  return submission;
}

/// Within the report, which has the sheet's students and their work, and nothing else.
ClassLinks report_links(const Sheet& sheet) {
  std::set<SubmissionId> work;
  for (const Submission* submission : submissions_in(sheet)) work.insert(submission->id);
  std::set<std::string> users;
  for (const Sheet::Row& row : sheet.rows) users.insert(row.user.id);
  return {.submission = [work](SubmissionId id) { return work.contains(id) ? "#s" + std::to_string(id) : ""; },
          .student = [users](const std::string& id) { return users.contains(id) ? "#" + row_anchor(id) : ""; }};
}

}  // namespace

std::string report_html(const Results& results, const Languages& languages, const Templates& templates) {
  Object view = class_view(results.sheet, results.compared, languages, report_links(results.sheet));
  if (results.batch) view = with(std::move(view), intake_view(*results.batch));
  view["has_submissions"] = true;
  view.insert({{"style", templates.file("style.css")}, {"made", format_local_time(now(), results.zone)}});

  // One at a time, so that a large class is never in memory as values all at once.
  std::string html = templates.render("report-start", view);
  for (const Sheet::Row& row : results.sheet.rows)
    for (const Submission* submission : row.work) {
      Object own = submission_view(with_sources_cut(*submission));
      own["user"] = row.name();
      own["row_anchor"] = row_anchor(row.user.id);
      own["marks"] = marks_view(submission->judgement, results.zone);
      html += templates.render("report-submission", own);
    }
  return html + templates.render("report-end", {{"script", templates.file("tables.js")}});
}

Files feedback_files(const Sheet& sheet) {
  Files files;
  std::set<std::string> taken;
  for (const Sheet::Row& row : sheet.rows) {
    if (row.absent) continue;
    std::vector<Submission> shown;
    shown.reserve(row.work.size());
    for (const Submission* submission : row.work)
      shown.push_back(shown_to({.user = row.user.id, .role = Role::Student}, *submission,
                               {.after_due_date = true, .after_published = true, .comments = true})
                          .value());
    std::string name = portable_name(row.user.id);
    while (taken.contains(lower(name))) name += "_";
    taken.insert(lower(name));
    files.push_back({.name = "feedback/" + name + ".txt", .bytes = handback_text(sheet, row, shown)});
  }
  return files;
}

Written write_results(const Results& results, const Path& folder, const Languages& languages,
                      const Installation& installation) {
  Written written{{folder / "grades.csv", folder / "report.html", folder / "feedback/"}};
  write_file(folder / "grades.csv", grades_csv(results.sheet));
  write_file(folder / "report.html", report_html(results, languages, Templates{installation.pages()}));
  for (const File& file : feedback_files(results.sheet)) {
    written.feedback.push_back(folder / file.name);
    write_file(written.feedback.back(), file.bytes);
  }
  if (results.gradebook) {
    Gradebook::Filled filled = results.gradebook->fill(results.sheet);
    write_file(folder / "gradebook.csv", filled.bytes);
    written.files.push_back(folder / "gradebook.csv");
    written.warnings = std::move(filled.warnings);
    written.excused = std::move(filled.excused);
  }
  return written;
}

}  // namespace judge::web
